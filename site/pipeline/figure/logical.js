// Draws the logical plan, and the edge routes and connectors that it shares with the physical plan.

import { h } from 'preact';
import { drawLabel, drawProblem, drawText, pointable } from '../../diagram/marks.js';
import { COUNT_ROW, drawStepper } from '../../diagram/step-button.js';
import { LINE } from '../../diagram/text.js';
import { edgeTarget, vertexTarget } from '../../state/target.js';
import { count, counted } from '../../ui/format.js';
import { isPartitioned, PAD } from './layout/shapes.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Scene } from '../../diagram/marks.js' */
/** @import { Layout, Route } from './layout/layout.js' */

/** @type {(layout: Layout, scene: Scene) => ComponentChild} */
export const drawLogical = (layout, scene) =>
  h(
    'g',
    { class: 'fig-logical' },
    drawText('Logical', layout.headings[0], 'fig-heading', 'start'),
    layout.edges.map((edge) => drawEdge(edge, scene)),
    layout.vertices.map((vertex) => drawVertex(vertex, scene)),
  );

/**
 * An edge from its port to its arrowhead.
 * @param {Route} route
 * @param {number} [leaderY] The y of the leader line to a label that is beside the edge.
 */
export function drawRoute({ d, port, tip, label, leaderX }, leaderY) {
  return [
    h('path', { class: 'fig-reach', d }),
    h('path', { class: 'fig-line', d }),
    h('circle', { class: 'fig-tip', cx: port.x, cy: port.y, r: 3 }),
    h('path', {
      class: 'fig-tip',
      d: 'M-9 -3.5L0 0L-9 3.5Z',
      transform: `translate(${tip.x} ${tip.y}) rotate(${tip.angle})`,
    }),
    leaderX !== undefined &&
      leaderY !== undefined && [
        h('path', { class: 'pipe-leader', d: `M${leaderX} ${leaderY}H${label.x}` }),
        h('circle', { class: 'fig-tip', cx: leaderX, cy: leaderY, r: 1.8 }),
      ],
  ];
}

/** @type {(placed: Layout['edges'][number], scene: Scene) => ComponentChild} */
function drawEdge({ index, edge, logical: { route, lines } }, scene) {
  const { label } = route;
  const isBeside = route.leaderX !== undefined;
  return h(
    'g',
    pointable(scene, edgeTarget(index), 'fig-edge', edge.path),
    h('title', null, edge.summary),
    drawRoute(route, label.y + label.height / 2),
    h('rect', { class: 'fig-backing', ...label }),
    drawLabel({ ...label, lines, x: label.x + (isBeside ? 2 : 0), align: isBeside ? 'start' : 'middle' }),
    drawProblem(scene.problems.get(edge.path), { x: label.x + label.width + 6, y: label.y + LINE / 2 }),
  );
}

/** @type {(placed: Layout['vertices'][number], scene: Scene) => ComponentChild} */
function drawVertex({ vertex, logical: { box, lines, counter, shift } }, scene) {
  const x = box.x + box.width / 2;
  const rule = box.y + box.height - COUNT_ROW;
  const stepped = scene.onStep && isPartitioned(vertex);
  return h(
    'g',
    pointable(scene, vertexTarget(vertex.name), 'fig-vertex', vertex.path),
    h('title', null, vertex.name),
    h('rect', { class: 'fig-box', ...box, rx: 4 }),
    drawLabel({ ...box, lines, y: box.y + PAD, align: 'middle' }),
    counter && [
      h('path', { class: 'fig-hairline', d: `M${box.x} ${rule}h${box.width}` }),
      drawText(
        shift ?? (stepped ? count(vertex.partitions) : counted(vertex.partitions, 'partition')),
        { x, y: rule + COUNT_ROW / 2 },
        shift ? 'fig-change-text' : 'fig-vertex-count',
      ),
    ],
    stepped && [-1, 1].map((by) => drawStepper({ vertex, box }, by, scene, 'partition')),
    drawProblem(scene.problems.get(vertex.path), { x: box.x + box.width - 2, y: box.y + 2 }),
  );
}

/**
 * The dotted lines that connect each logical vertex to its physical counterpart.
 * @param {Layout} layout
 * @param {Scene} scene
 */
export function drawConnectors({ vertices, axes }, { focus }) {
  return vertices.map(({ vertex, logical: { box: a }, physical: { box: b } }) => {
    const y = (Math.max(a.y, b.y) + Math.min(a.y + a.height, b.y + b.height)) / 2;
    const d = axes.down ? `M${a.x + a.width} ${y}H${b.x}` : `M${a.x + a.width / 2} ${a.y + a.height}V${b.y}`;
    const highlighted = focus && 'vertex' in focus && focus.vertex === vertex.name;
    return h('path', { class: highlighted ? 'fig-connector is-highlighted' : 'fig-connector', d });
  });
}
