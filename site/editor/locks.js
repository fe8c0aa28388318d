// What an exercise keeps the learner from changing. The course sets these, and the editor follows them.

import { signal } from '@preact/signals';

/** @import { TextRange } from '../engine/positions.js' */

/** Whether the screen shows the text only for reading. */
export const readOnly = signal(false);

/**
 * @typedef {object} FoldRequest
 * @property {string} id The document.
 * @property {string} text What the positions refer to.
 * @property {TextRange[]} locked
 * @property {TextRange['start']} [start] Where the part to write begins.
 */

/** A request to fold an exercise's locked lines. The editor clears it. */
export const foldRequest = signal(/** @type {FoldRequest | null} */ (null));
