// What the engine answered when the site was built: the first screen needs no engine.

import { parse } from './json.js';

/** @import { Operations } from '../../build/engine.js' */

/**
 * @typedef {object} Opening
 * @property {{name: string, title: string, text: string}[]} examples The first is the opening document.
 * @property {{title: string, names: string[]}[]} topics The examples' names, as the page lists them.
 * @property {import('../../build/engine.js').Plan} plan The opening document's plan.
 * @property {{window: Operations['links']['input']['windows'][number], links: Operations['links']['result']['links'][number]}[]} links
 */

export const opening = /** @type {Opening} */ (parse(OPENING));
