// The subject is the part whose physical plan is drawn beside the overview. It follows the selection,
// except that a selection made in that drawing leaves it as it is, so that nothing moves under the pointer.

import { batch, signal } from '@preact/signals';
import { sameTarget, vertexTarget } from '../../state/target.js';

/** @import { Target } from '../../state/target.js' */

const picked = signal(/** @type {{target: Target, subject: Target} | null} */ (null));

/**
 * Returns the subject, or null if nothing that exists is selected.
 * @param {Target | null} selection
 * @param {(target: Target) => unknown} exists
 */
export function subjectFor(selection, exists) {
  const last = picked.value;
  if (last && sameTarget(last.target, selection) && exists(last.subject)) return last.subject;
  const whole = selection?.kind === 'task' ? vertexTarget(selection.vertex) : selection;
  return whole && exists(whole) ? whole : null;
}

/**
 * Returns the handler for selecting within a subject's drawing. Deselecting there selects the subject.
 * @type {(subject: Target, select: (target: Target) => void) => (target: Target | null) => void}
 */
export const selectWithin = (subject, select) => (target) =>
  batch(() => {
    picked.value = { target: target ?? subject, subject };
    select(target ?? subject);
  });

/** Makes the subject follow the selection again. */
export function releaseSubject() {
  picked.value = null;
}

/**
 * The vertex whose edges weigh most, which is the subject while nothing is selected.
 * @param {import('../layout/layers.js').Graph} graph
 * @param {(edge: number) => number} weightOf
 */
export function busiestVertex({ vertices, edges }, weightOf) {
  const loads = Object.fromEntries(vertices.map((vertex) => [vertex, 0]));
  for (const { edge, from, to } of edges) {
    loads[from] += weightOf(edge);
    loads[to] += weightOf(edge);
  }
  return vertices.reduce((best, vertex) => (loads[vertex] > loads[best] ? vertex : best));
}
