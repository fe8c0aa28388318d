import { h } from 'preact';
import { carries } from '../emphasis.js';
import { stackCells } from '../layout/stack.js';

/** @import { Point } from '../../../diagram/layout/axes.js' */
/** @import { PlacedVertex } from '../layout/layout.js' */

/**
 * Draws the selected task's wires over a band. A wire to a task that is not drawn ends at the break.
 * @type {import('../types.js').DrawEdge}
 */
export function drawRoutes({ edge, index, from, to, panel, tail, head }, { axes, routes, selection }) {
  if (selection?.kind !== 'task') return null;
  /** @type {(end: PlacedVertex, task: number) => number} */
  const offsetOf = ({ vertex, stack }, task) => {
    const selected = vertex.name === selection.vertex ? selection.task : 0;
    const cells = stackCells(vertex.parallelism, stack.taskLength, selected);
    const cell = cells.find((c) => c.task === task) ?? cells.find((c) => c.task === 'break');
    return cell?.offset ?? 0;
  };
  const paths = (routes.get(index) ?? [])
    .filter((link) => carries(selection, edge, link))
    .map((link) => {
      const first = from.stack.v + offsetOf(from, link[0]);
      const last = to.stack.v + offsetOf(to, link[2]);
      /** @type {Point[]} */
      const leaving = tail.direct ? [] : [[tail.turn, first], ...tail.lanes, [panel.start, panel.v]];
      /** @type {Point[]} */
      const arriving = head.direct ? [] : [[panel.end, panel.v], ...head.lanes, [head.turn, last]];
      return axes.curve([[tail.face, first], ...leaving, ...arriving, [head.face, last]]);
    });
  return [...new Set(paths)].map((d) => h('path', { key: d, class: 'fig-route', d }));
}
