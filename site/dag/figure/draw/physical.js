// The physical plan: tasks and their connections.

import { h } from 'preact';
import { drawBacking, drawLabel, drawText, pointable, withWhy } from '../../../diagram/marks.js';
import { memoized } from '../../../diagram/memo.js';
import { TOUCH } from '../../../diagram/step-button.js';
import { classes } from '../../../ui/classes.js';
import { placeCell, stackCells } from '../layout/stack.js';
import { drawMatrix, NUMBERS, waistOf } from './matrix.js';
import { drawRoutes } from './routes.js';
import { drawPhase } from './run.js';
import { drawPorts, drawWires, isCrowded } from './wires.js';

/** @import { Point } from '../../../diagram/layout/axes.js' */
/** @import { PlacedVertex } from '../layout/layout.js' */
/** @import { Cell } from '../layout/stack.js' */
/** @import { DagScene, DrawEdge, DrawLayout, DrawVertex } from '../types.js' */

/** @type {DrawLayout} */
export function drawPhysical(layout, scene) {
  const crowded = isCrowded(layout.edges);
  return h(
    'g',
    { class: 'fig-physical' },
    layout.edges.map((edge) => drawConnections(edge, scene, crowded)),
    layout.vertices.map((placed) => {
      const { vertex, stack, caption, slot } = placed;
      const wired = [slot.prev.length, slot.next.length];
      const inputs = [vertex.path, vertex.parallelism, vertex.dynamic, stack, caption, wired];
      return memoized(vertex.name, scene, inputs, () => drawStack(placed, scene));
    }),
    layout.edges.map((edge) => edge.detail === 'wires' && !scene.trail && drawPorts(edge, scene)),
  );
}

/** @type {import('./wires.js').DrawWires} */
function drawConnections(placed, scene, crowded) {
  const { edge, index, detail, panel, summary } = placed;
  return h(
    'g',
    {
      ...pointable(scene, { kind: 'edge', edge: index }, `fig-connections is-${detail}`, edge.path),
      key: JSON.stringify([edge.from, edge.to]),
    },
    h('rect', { class: 'fig-area', ...panel.box }),
    detail === 'wires' ? drawWires(placed, scene, crowded) : drawRibbon(placed, scene),
    detail === 'matrix' && drawMatrix(placed, scene),
    detail === 'bands' && drawRoutes(placed, scene),
    (placed.tucked || scene.routes.has(index)) && drawBacking(summary),
    withWhy(scene, { kind: 'edge', edge: index }, drawLabel(summary)),
  );
}

/** Draws a band from one whole stack to the other. @type {DrawEdge} */
function drawRibbon({ from, to, panel, tail, head, detail }, { axes }) {
  const isMatrix = detail === 'matrix';
  const waist = isMatrix ? waistOf(panel.matrix, axes) : panel.breadth;
  const reach = (isMatrix ? axes.along(panel.matrix) : panel.end - panel.start) / 2;
  // A ribbon finishes narrowing before it reaches a matrix's numbers, as far as the lead before them allows.
  const numbers = isMatrix ? panel.middle - reach - NUMBERS : panel.start;
  const entry = tail.direct
    ? Math.max(tail.face + 6, numbers)
    : Math.max(panel.start - 6, Math.min(panel.start, numbers));
  /** @type {(side: number) => Point[]} */
  const border = (side) => {
    const [first, last] = [from, to].map(({ stack }) => stack.v + (side * stack.length) / 2);
    /** @type {(end: typeof tail) => Point[]} */
    const lanes = (end) => end.lanes.map(([u, v]) => [u, v + side * Math.min(8, axes.lane / 3)]);
    return [
      [tail.face, first],
      [tail.direct ? tail.face : tail.turn, first],
      ...lanes(tail),
      [entry, panel.v + (side * waist) / 2],
      [head.direct ? panel.middle + reach : panel.end, panel.v + (side * waist) / 2],
      ...lanes(head),
      [head.direct ? head.face : head.turn, last],
      [head.face, last],
    ];
  };
  const [near, far] = [axes.curve(border(-1)), axes.curve(border(1).reverse())];
  return [
    h('path', { class: 'fig-ribbon', d: `${near}L${far.slice(1)}Z` }),
    h('path', { class: 'fig-ribbon-border', d: near + far }),
  ];
}

/** @type {DrawVertex} */
function drawStack(placed, scene) {
  const { vertex, stack, caption } = placed;
  const { selection } = scene;
  const selected =
    selection?.kind === 'task' && selection.vertex === vertex.name ? selection.task : undefined;
  const name = classes('fig-stack', vertex.parallelism < 0 && 'is-unknown');
  return h(
    'g',
    { class: classes(vertex.dynamic && 'is-dynamic') },
    h(
      'g',
      pointable(scene, { kind: 'vertex', vertex: vertex.name }, name, vertex.path),
      vertex.parallelism <= 0 && [
        h('rect', { class: 'fig-placeholder', ...stack.box, rx: 2 }),
        drawText(vertex.parallelism < 0 ? '?' : 'none', scene.axes.xy(stack.u, stack.v), 'fig-note-text'),
      ],
      drawDimension(placed, scene),
      withWhy(scene, { kind: 'vertex', vertex: vertex.name }, drawLabel(caption)),
    ),
    stackCells(vertex.parallelism, stack.taskLength, selected).map((cell, i) =>
      cell.task === 'break' ? drawBreak(placed, cell, i, scene) : drawTask(placed, cell, cell.task, scene),
    ),
  );
}

/** Draws the bracket that spans a stack, on a side without wires if there is one. @type {DrawVertex} */
function drawDimension({ stack, slot }, { axes }) {
  const side = slot.prev.length > 0 ? 1 : -1;
  const u = stack.u + side * (stack.depth / 2 + 8);
  const ends = [-1, 1].map((end) => stack.v + (end * stack.length) / 2);
  const ticks = ends.map(
    (v) => axes.line([u - side * 5, v], [u + side * 4, v]) + axes.line([u - 3, v + 3], [u + 3, v - 3]),
  );
  return h('path', { class: 'fig-dimension', d: axes.line([u, ends[0]], [u, ends[1]]) + ticks.join('') });
}

/**
 * @param {PlacedVertex} placed
 * @param {Cell} cell
 * @param {number} task
 * @param {DagScene} scene
 */
function drawTask({ vertex, stack, slot }, cell, task, scene) {
  const { axes } = scene;
  const { u, v, depth, length } = placeCell(stack, cell);
  const row = Math.sign(u - stack.u);
  const attributes = pointable(scene, { kind: 'task', vertex: vertex.name, task }, 'fig-task');
  const phase = scene.phases?.get(attributes.key);
  const box = axes.box(u, v, depth, length);
  // With two rows, a task's wires start from a stub that passes through the gap in the other row.
  const hasStub = row !== 0 && (row > 0 ? slot.prev : slot.next).length > 0;
  const reach = TOUCH - depth;
  return h(
    'g',
    { ...attributes, 'data-phase': phase },
    axes.narrow && h('rect', { class: 'fig-touch', ...axes.box(u + (row * reach) / 2, v, TOUCH, length) }),
    hasStub &&
      h('path', {
        class: 'fig-line',
        d: axes.line([u - (row * depth) / 2, v], [stack.u - (row * stack.depth) / 2, v]),
      }),
    h('rect', { class: 'fig-box', ...box, rx: 2 }),
    drawPhase(phase, box),
    drawText(`${stack.prefix}${task}`, axes.xy(u, v), 'fig-index'),
  );
}

/**
 * Draws two zigzags in place of the tasks that are left out.
 * @param {PlacedVertex} placed
 * @param {Cell} cell
 * @param {number} position
 * @param {DagScene} scene
 */
function drawBreak({ vertex, stack }, { offset, length }, position, { axes, highlighted }) {
  const { u } = stack;
  const half = stack.depth / 2;
  const halves = [-1, 1].map((side) => {
    const v = stack.v + offset + side * 2.5;
    const end = stack.v + offset + (side * length) / 2;
    return axes.line(
      [u - half, end],
      [u - half, v],
      [u - 5, v],
      [u - 2, v - 4],
      [u + 2, v + 4],
      [u + 5, v],
      [u + half, v],
      [u + half, end],
    );
  });
  const faded = highlighted && !highlighted.has(`vertex:${vertex.name}`);
  return h('path', { key: position, class: classes('fig-break', faded && 'is-faded'), d: halves.join('') });
}
