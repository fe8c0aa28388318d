// The logical plan, as written in the file: vertices, groups and edges.

import { h } from 'preact';
import { drawBacking, drawLabel, drawProblem, drawText, pointable, withWhy } from '../../../diagram/marks.js';
import { memoized } from '../../../diagram/memo.js';
import { COUNT_ROW, drawStepper } from '../../../diagram/step-button.js';
import { vertexTarget } from '../../../state/target.js';
import { classes } from '../../../ui/classes.js';
import { count } from '../../../ui/format.js';
import { isDeclared, observedOf, tasksOf } from '../../labels.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Layout, PlacedVertex } from '../layout/layout.js' */
/** @import { DagScene, DrawEdge } from '../types.js' */

/** @type {(layout: Layout, scene: DagScene, showsObserved: boolean) => ComponentChild} */
export function drawLogical(layout, scene, showsObserved) {
  return h(
    'g',
    { class: 'fig-logical' },
    layout.groups.map(({ group, box, label }) =>
      h(
        'g',
        pointable(scene, { kind: 'group', group: group.name }, 'fig-group', group.path),
        h('title', null, `Group ${group.name}`),
        h('rect', { ...box, rx: 8 }),
        drawLabel(label),
      ),
    ),
    layout.edges.map((placed) => {
      const { edge, index, points, label } = placed;
      return memoized(index, scene, [edge.path, points, label], () => drawEdge(placed, scene));
    }),
    layout.vertices.map((placed) => {
      const { vertex, box, title } = placed;
      const observed = showsObserved ? observedOf(vertex) : '';
      const inputs = [vertex.path, tasksOf(vertex), observed, vertex.dynamic, isDeclared(vertex), box, title];
      return memoized(vertex.name, scene, inputs, () => drawVertex(placed, scene, observed));
    }),
  );
}

/** @type {DrawEdge} */
function drawEdge({ edge, index, points, label }, scene) {
  const { axes } = scene;
  const [u, v] = points[points.length - 1];
  const d = axes.curve([...points.slice(0, -1), [u - 6, v]]);
  const port = axes.xy(...points[0]);
  const sign = { x: label.x + label.width / 2, y: axes.down ? label.y - 12 : label.y + label.height + 16 };
  return h(
    'g',
    pointable(scene, { kind: 'edge', edge: index }, 'fig-edge', edge.path),
    h('path', { class: 'fig-reach', d }),
    h('path', { class: 'fig-line', d }),
    h('circle', { class: 'fig-tip', cx: port.x, cy: port.y, r: 3 }),
    h('path', { class: 'fig-tip', d: `${axes.line([u - 9, v - 3.5], [u - 0.5, v], [u - 9, v + 3.5])}Z` }),
    drawBacking(label),
    drawLabel(label),
    drawProblem(scene.problems.get(edge.path), sign),
  );
}

/** @type {(placed: PlacedVertex, scene: DagScene, observed: string) => ComponentChild} */
function drawVertex(placed, scene, observed) {
  const { vertex, box, title } = placed;
  const target = vertexTarget(vertex.name);
  const divider = box.y + box.height - COUNT_ROW;
  const hasSteppers = scene.onStep && isDeclared(vertex);
  const tasks = hasSteppers ? count(vertex.parallelism) : observed || tasksOf(vertex);
  const name = classes('fig-vertex', !observed && (vertex.parallelism < 0 || vertex.dynamic) && 'is-unknown');
  return h(
    'g',
    pointable(scene, target, name, vertex.path),
    h('title', null, vertex.name),
    h('rect', { class: 'fig-box', ...box, rx: 4 }),
    h('path', { class: 'fig-hairline', d: `M${box.x} ${divider}h${box.width}` }),
    drawLabel({ ...box, lines: title.lines, y: (box.y + divider - title.height) / 2, align: 'middle' }),
    withWhy(
      scene,
      target,
      drawText(tasks, { x: box.x + box.width / 2, y: divider + COUNT_ROW / 2 }, 'fig-vertex-count'),
    ),
    hasSteppers && [-1, 1].map((by) => drawStepper(placed, by, scene)),
    drawProblem(scene.problems.get(vertex.path), { x: box.x + box.width - 2, y: box.y + 2 }),
  );
}
