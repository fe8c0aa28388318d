// What is selected and what is pointed at, in whichever view.

import { signal } from '@preact/signals';
import { panel } from './routes.js';
import { sameTarget } from './target.js';

/** @import { TextRange } from '../engine/positions.js' */
/** @import { Target } from './target.js' */

export const selection = signal(/** @type {Target | null} */ (null));
export const hover = signal(/** @type {Target | null} */ (null));

/** @param {Target | null} target */
export function select(target) {
  if (!sameTarget(target, selection.peek())) selection.value = target;
}

/**
 * Highlights a target wherever it is drawn, or with null nothing.
 * @param {Target | null} target
 */
export function point(target) {
  if (!sameTarget(target, hover.peek())) hover.value = target;
}

/** Where the editor is to put its cursor. The editor clears it once it has. */
export const cursorRequest = signal(/** @type {TextRange | null} */ (null));

/**
 * Shows the editor, with the cursor at the start of a range.
 * @param {TextRange} range
 */
export function reveal(range) {
  panel.value = 'text';
  cursorRequest.value = range;
}
