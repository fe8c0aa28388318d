// The engine's results from build time, so that the first screen needs no engine.

import { parse } from './json.js';

/** @import { EdgeWindow, Operations, Plan } from '../../build/engine.js' */

/**
 * @typedef {object} Opening
 * @property {{name: string, title: string, text: string}[]} examples The first is the opening document.
 * @property {Plan} plan The opening document's plan.
 * @property {{window: EdgeWindow, links: Operations['links']['result']['links'][number]}[]} links
 */

export const opening = /** @type {Opening} */ (parse(OPENING));
