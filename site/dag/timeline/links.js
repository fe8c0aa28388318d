// Ties the vertices and tasks of a run to the selection that the text and the figure share.

import { h } from 'preact';
import { playhead, seek } from '../../state/replay.js';
import { hover, point, select, selection } from '../../state/selection.js';
import { sameTarget } from '../../state/target.js';
import { reconfigurations } from '../state.js';

/** @import { Target } from '../../state/target.js' */

/**
 * Selects a target from the run. A task exists only after its vertex's last reconfiguration, so the
 * playhead may have to move forward to that time.
 * @param {Target} target
 */
export function selectInRun(target) {
  const event =
    target.kind === 'task' && reconfigurations.peek().findLast(({ vertex }) => vertex === target.vertex);
  if (event && event.time > playhead.peek()) seek(event.time);
  select(target);
}

/**
 * The props that tie an element's highlighting and selection to those of the text and the figure.
 * @param {Target} target
 */
export function linkedTo(target) {
  /** @param {Target | null} focus */
  const highlights = (focus) =>
    sameTarget(target, focus) ||
    (focus?.kind === 'vertex' && target.kind === 'task' && focus.vertex === target.vertex);
  return {
    'data-highlighted': highlights(hover.value) || highlights(selection.value),
    onPointerEnter: (/** @type {PointerEvent} */ event) => event.pointerType !== 'touch' && point(target),
    onPointerLeave: () => point(null),
    onClick: () => selectInRun(target),
  };
}

/** @type {(attempt: {vertex: string, task: number}) => Target} */
export const taskOf = ({ vertex, task }) => ({ kind: 'task', vertex, task });

/**
 * A button that selects a target.
 * @param {string} name
 * @param {Target} target
 */
export const link = (name, target) => h('button', { type: 'button', ...linkedTo(target) }, name);
