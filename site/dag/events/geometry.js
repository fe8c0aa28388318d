// Where an event's path runs on the figure: from a task, through the application master, to a task.

import { placeCell, stackCells } from '../figure/layout/stack.js';

/** @import { EventEnd } from '../../../build/engine.js' */
/** @import { Box } from '../../diagram/layout/axes.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Layout } from '../figure/layout/layout.js' */

/** @typedef {{x: number, y: number}} XY */

/** How far a path runs from its stack, which is past the dimension bracket. */
const CLEARANCE = 18;
const CORNER = 6;

/**
 * A task as it is drawn. One that a long stack leaves out stands at the stack's break.
 * @typedef {object} PlacedTask
 * @property {Box} box
 * @property {boolean} isDrawn
 * @property {(side: number) => XY} port A point just outside the side that faces with (1) or against (-1) the flow.
 * @property {(side: number) => XY[]} leg The path from that side down to the application master's level.
 */

/**
 * Returns null for a vertex, and for a task that is not on the figure.
 * @param {Layout} layout
 * @param {EventEnd | undefined} end
 * @param {Target | null} selection A long stack also draws its selected task.
 * @param {number} level The y of the path inside the application master.
 * @returns {PlacedTask | null}
 */
export function placeTask(layout, end, selection, level) {
  const placed = layout.vertices.find(({ vertex }) => vertex.name === end?.vertex);
  const task = end?.task;
  if (!placed || task === undefined || task >= placed.vertex.parallelism) return null;
  const { axes } = layout;
  const { vertex, stack } = placed;
  const selected =
    selection?.kind === 'task' && selection.vertex === vertex.name ? selection.task : undefined;
  const cells = stackCells(vertex.parallelism, stack.taskLength, selected);
  const next = cells.findIndex((cell) => cell.task !== 'break' && cell.task >= task);
  const isDrawn = cells[next].task === task;
  const { u, v, depth, length } = placeCell(stack, isDrawn ? cells[next] : { ...cells[next - 1], task });
  return {
    isDrawn,
    box: axes.box(u, v, depth, isDrawn ? length : Math.min(length, stack.taskLength(task))),
    port: (side) => axes.xy(stack.u + side * (stack.depth / 2 + 12), v),
    leg(side) {
      const turn = stack.u + side * (stack.depth / 2 + (axes.down ? CLEARANCE - 5 : CLEARANCE));
      const points = [axes.xy(u + (side * depth) / 2, v), axes.xy(turn, v)];
      // Where the flow is down, the path goes round the stacks: a source's on the left, a destination's on the right.
      if (axes.down) points.push(axes.xy(turn, side < 0 ? layout.physical.start - 8 : layout.width + 2));
      return [...points, { x: points[points.length - 1].x, y: level }];
    },
  };
}

/**
 * A path through points that are joined by horizontal and vertical lines, with rounded corners.
 * @param {XY[]} points
 */
export function roundedPath(points) {
  /** @type {(corner: XY, other: XY) => string} */
  const near = (corner, other) => {
    const [dx, dy] = [other.x - corner.x, other.y - corner.y];
    const distance = Math.min(CORNER, Math.hypot(dx, dy) / 2);
    return `${corner.x + Math.sign(dx) * distance} ${corner.y + Math.sign(dy) * distance}`;
  };
  const segments = points.map((point, i) => {
    const [before, after, at] = [points[i - 1], points[i + 1], `${point.x} ${point.y}`];
    if (!before) return `M${at}`;
    return after ? `L${near(point, before)}Q${at} ${near(point, after)}` : `L${at}`;
  });
  return segments.join('');
}

/** An arrowhead at the last of some points. @param {XY[]} points */
export function arrowhead(points) {
  const [from, tip] = points.slice(-2);
  const [dx, dy] = [Math.sign(tip.x - from.x), Math.sign(tip.y - from.y)];
  return `M${tip.x} ${tip.y}l${-8 * dx - 4 * dy} ${-8 * dy - 4 * dx}l${8 * dy} ${8 * dx}Z`;
}
