// Draws the overview. Weight is shown by heavier lines, and an edge's kind by its dashes and its arrowhead.

import { h } from 'preact';
import { edgeTarget, vertexTarget } from '../../state/target.js';
import { classes } from '../../ui/classes.js';
import { drawProblem, drawText, pointable } from '../marks.js';
import { memoized } from '../memo.js';
import { widthOf } from '../text.js';

/** @import { Axes, Box, Point } from '../layout/axes.js' */
/** @import { Scene } from '../marks.js' */
/** @import { OverviewLayout } from './layout.js' */

/**
 * @typedef {object} Node
 * @property {string} name
 * @property {string} label The name, shortened if it is long.
 * @property {string} count
 * @property {string} title What a tooltip says.
 * @property {string} path
 * @property {number} [weight] The engine's.
 * @property {boolean} [unknown] Whether the count is not final.
 */

/** @typedef {keyof typeof HEADS} Stroke */
/** @typedef {{stroke: Stroke, title: string, path: string, weight?: number}} Arrow */

const PADDING = 5;
const HEAD_LENGTH = 6;
/** Each stroke's arrowhead, pointing along x. */
const HEADS = {
  solid: 'M-6 -3.5L0 0L-6 3.5Z',
  dashed: 'M-6 -3.5L-.5 0L-6 3.5Z',
  dotted: 'M-6 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0',
  chain: 'M-7 0L-3.5 -3.5L0 0L-3.5 3.5Z',
};

/** A box has room for two digits at least, so that stepping a small count moves nothing. @param {Node} node */
export const nodeWidth = ({ label, count }) => widthOf([label]) + widthOf([count, '00']) + 2 * PADDING + 5;

/**
 * @param {OverviewLayout} layout
 * @param {{nodes: Record<number, Node>, arrows: Record<number, Arrow>}} parts By index in the plan.
 * @param {Scene} scene
 */
export const drawOverview = ({ axes, vertices, edges }, { nodes, arrows }, scene) =>
  h(
    'g',
    { class: 'fig-logical fig-overview' },
    edges.map(({ index, points }) =>
      memoized(index, scene, [arrows[index], points], () =>
        drawArrow(index, arrows[index], points, axes, scene),
      ),
    ),
    vertices.map(({ index, box }) =>
      memoized(nodes[index].name, scene, [nodes[index], box], () => drawNode(nodes[index], box, scene)),
    ),
  );

/** @type {(node: Node, box: Box, scene: Scene) => import('preact').ComponentChild} */
function drawNode({ name, label, count, title, path, weight, unknown }, box, scene) {
  const y = box.y + box.height / 2;
  const kind = classes('fig-vertex', `weighs-${weight ?? 0}`, unknown && 'is-unknown');
  return h(
    'g',
    pointable(scene, vertexTarget(name), kind, path),
    h('title', null, title),
    h('rect', { class: 'fig-box', ...box, rx: 3 }),
    drawText(label, { x: box.x + PADDING, y }, 'fig-name-text', 'start'),
    drawText(count, { x: box.x + box.width - PADDING, y }, 'fig-vertex-count', 'end'),
    drawProblem(scene.problems.get(path), { x: box.x, y: box.y }),
  );
}

/** @type {(index: number, arrow: Arrow, points: Point[], axes: Axes, scene: Scene) => import('preact').ComponentChild} */
function drawArrow(index, { stroke, title, path, weight }, points, axes, scene) {
  const [u, v] = points[points.length - 1];
  const sign = Math.sign(u - points[0][0]);
  const neck = u - sign * HEAD_LENGTH;
  const d = axes.curve([...points.filter(([along]) => sign * (neck - along) > 0), [neck, v]]);
  const tip = axes.xy(u, v);
  const angle = (axes.down ? 90 : 0) + (sign < 0 ? 180 : 0);
  return h(
    'g',
    pointable(scene, edgeTarget(index), `fig-edge is-${stroke} weighs-${weight ?? 0}`, path),
    h('title', null, title),
    h('path', { class: 'fig-reach', d }),
    h('path', { class: 'fig-line', d }),
    h('path', {
      class: 'fig-tip',
      d: HEADS[stroke],
      transform: `translate(${tip.x} ${tip.y}) rotate(${angle})`,
    }),
    drawProblem(scene.problems.get(path), axes.xy(...points[Math.floor(points.length / 2)])),
  );
}

/** A stroke with its meaning, for the legend. @type {(stroke: Stroke, meaning: string) => import('preact').ComponentChild} */
export const drawKey = (stroke, meaning) =>
  h(
    'span',
    { class: 'fig-key-entry' },
    h(
      'svg',
      { class: `fig-logical fig-overview`, width: 32, height: 10, 'aria-hidden': true },
      h(
        'g',
        { class: `is-${stroke}` },
        h('path', { class: 'fig-line', d: 'M0 5H25' }),
        h('path', { class: 'fig-tip', d: HEADS[stroke], transform: 'translate(31 5)' }),
      ),
    ),
    ` ${meaning}`,
  );
