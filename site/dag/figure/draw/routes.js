import { h } from 'preact';
import { carries } from '../emphasis.js';
import { stackCells } from '../layout/stack.js';

/** @import { Point } from '../../../diagram/layout/axes.js' */
/** @import { PlacedEdge, PlacedVertex } from '../layout/layout.js' */
/** @import { DagScene } from '../types.js' */

/**
 * The selected task's wires over a band. One that ends at a task that is left out goes to the break.
 * @param {PlacedEdge} placed
 * @param {DagScene} scene
 */
export function drawRoutes({ edge, index, from, to, panel, tail, head }, { axes, routes, selection }) {
  if (selection?.kind !== 'task') return null;
  /** @type {(end: PlacedVertex, task: number) => number} */
  const offsetOf = ({ vertex, stack }, task) => {
    const cells = stackCells(
      vertex.parallelism,
      stack.taskLength,
      vertex.name === selection.vertex ? selection.task : 0,
    );
    const cell = cells.find((c) => c.task === task) ?? cells.find((c) => c.task === 'break');
    return cell?.offset ?? 0;
  };
  const paths = (routes.get(index) ?? [])
    .filter((link) => carries(selection, edge, link))
    .map((link) => {
      const [first, last] = [offsetOf(from, link[0]), offsetOf(to, link[2])];
      /** @type {Point[]} */
      const leaving = tail.direct
        ? []
        : [[tail.turn, from.stack.v + first], ...tail.lanes, [panel.start, panel.v]];
      /** @type {Point[]} */
      const arriving = head.direct
        ? []
        : [[panel.end, panel.v], ...head.lanes, [head.turn, to.stack.v + last]];
      return axes.curve([
        [tail.face, from.stack.v + first],
        ...leaving,
        ...arriving,
        [head.face, to.stack.v + last],
      ]);
    });
  return [...new Set(paths)].map((d) => h('path', { key: d, class: 'fig-route', d }));
}
