// Where an event's path runs on the figure: from a task, through the application master, to a task.

import { placeCell, stackCells } from '../figure/layout/stack.js';

/** @import { EventEnd } from '../../../build/engine.js' */
/** @import { Box } from '../../diagram/layout/axes.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Layout, PlacedVertex } from '../figure/layout/layout.js' */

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

/** @type {(layout: Layout, end: EventEnd | undefined) => PlacedVertex | undefined} */
export const vertexAt = (layout, end) => layout.vertices.find(({ vertex }) => vertex.name === end?.vertex);

/**
 * The path from a point beside a stack down to the application master's level.
 * @param {Layout} layout
 * @param {PlacedVertex} placed
 * @param {{u: number, v: number, side: number}} start
 * @param {number} level
 */
function legFrom({ axes, physical, width, vertices }, { stack, caption }, { u, v, side }, level) {
  const start = axes.xy(u, v);
  if (axes.down && side > 0 && vertices.every((other) => other.stack.u <= stack.u))
    return [start, { x: start.x, y: level }];
  const clearance = axes.down ? CLEARANCE - 4 : Math.max(CLEARANCE, (caption.width - stack.depth) / 2 + 4);
  const turn = stack.u + side * (stack.depth / 2 + clearance);
  const points = [start, axes.xy(turn, v)];
  // Where the flow is down, a path goes round the stacks: a source's on the left, a destination's on the right.
  if (axes.down) points.push(axes.xy(turn, side < 0 ? physical.start - 8 : width - 3));
  return [...points, { x: points[points.length - 1].x, y: level }];
}

/**
 * The path from a whole stack, if the end is a vertex that is on the figure.
 * @type {(layout: Layout, end: EventEnd | undefined, level: number) => XY[] | undefined}
 */
export function vertexLeg(layout, end, level) {
  const placed = vertexAt(layout, end);
  if (!placed) return undefined;
  const { u, v, depth } = placed.stack;
  return legFrom(layout, placed, { u: u + depth / 2, v, side: 1 }, level);
}

/**
 * Returns null for a vertex, and for a task that is not on the figure.
 * @param {Layout} layout
 * @param {EventEnd | undefined} end
 * @param {Target | null} selection A long stack also draws its selected task.
 * @param {number} level The y of the path inside the application master.
 * @returns {PlacedTask | null}
 */
export function placeTask(layout, end, selection, level) {
  const [placed, task] = [vertexAt(layout, end), end?.task];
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
    leg: (side) => legFrom(layout, placed, { u: u + (side * depth) / 2, v, side }, level),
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
