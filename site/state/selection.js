// The selected target and the hovered target, shared by all views.

import { batch, signal } from '@preact/signals';
import { activePane, detailsRequested, showPane } from './panes.js';
import { sameTarget } from './target.js';

/** @import { TextRange } from '../engine/positions.js' */
/** @import { Target } from './target.js' */

export const selection = signal(/** @type {Target | null} */ (null));
export const hover = signal(/** @type {Target | null} */ (null));

/** @param {Target | null} target */
export function select(target) {
  if (!sameTarget(target, selection.peek())) selection.value = target;
}

/** Closes the Details pane, which a desktop shows for as long as something is selected. */
export function closeDetails() {
  batch(() => {
    selection.value = null;
    detailsRequested.value = false;
    if (activePane.peek() === 'details') activePane.value = null;
  });
}

/**
 * Highlights a target wherever it is drawn. Null clears the highlight.
 * @param {Target | null} target
 */
export function point(target) {
  if (!sameTarget(target, hover.peek())) hover.value = target;
}

/** A request to move the editor's cursor. The editor clears it after the move. */
export const cursorRequest = signal(/** @type {TextRange | null} */ (null));

/**
 * Shows the editor, with the cursor at the start of a range.
 * @param {TextRange} range
 */
export function reveal(range) {
  showPane('text');
  cursorRequest.value = range;
}
