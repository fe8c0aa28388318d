// A Numaflow pipeline as a kind of document. See state/kind.js.

export { Inspector } from './inspector.js';
export { loadLanguage } from './language.js';
export { plan } from './plan.js';
export { PlanPanel } from './plan-panel.js';
export { run } from './run.js';
export { Timeline } from './timeline/timeline.js';

/** @import { Format } from '../state/kind.js' */

export const name = 'pipeline';
export const system = 'Numaflow';
/** @type {Format[]} */
export const exportFormats = [];
