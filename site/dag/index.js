// A Tez DAG as a kind of document. See state/kind.js.

export { Inspector } from './inspector/inspector.js';
export { loadLanguage } from './language.js';
export { openingPlan, plan } from './plan.js';
export { PlanPanel } from './plan-panel.js';
export { run } from './run.js';
export { exportFormats } from './tez-project.js';
export { Timeline } from './timeline/timeline.js';
export { captureView, restoreView } from './view.js';

export const name = 'dag';
export const system = 'Tez';
