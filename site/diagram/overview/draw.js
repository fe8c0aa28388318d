// Draws the overview. Weight is shown by heavier lines, and an edge's kind by its dashes and its arrowhead.

import { h } from 'preact';
import { edgeTarget, vertexTarget } from '../../state/target.js';
import { classes } from '../../ui/classes.js';
import { drawProblem, drawText, pointable } from '../marks.js';
import { memoized } from '../memo.js';
import { shorten, widthOf } from '../text.js';

/** @import { Axes, Box, Point } from '../layout/axes.js' */
/** @import { Scene } from '../marks.js' */
/** @import { OverviewLayout } from './layout.js' */

/**
 * @typedef {object} Node
 * @property {string} name
 * @property {string} suffix A sign after the name, or nothing.
 * @property {string} count
 * @property {string} title What a tooltip says.
 * @property {string} path
 * @property {number} [weight] The engine's.
 * @property {boolean} [unknown] Whether the count is not final.
 */

/** @typedef {keyof typeof HEADS} Stroke */
/** @typedef {{stroke: Stroke, title: string, path: string, weight?: number, alarm?: boolean}} Arrow */

const MAX_NAME = 20;
const PADDING = 4;
const BAR = 4;
const HEAD_LENGTH = 6;
/** Each stroke's arrowhead, pointing along x. */
const HEADS = {
  solid: 'M-6 -3.5L0 0L-6 3.5Z',
  dashed: 'M-6 -3.5L-.5 0L-6 3.5Z',
  dotted: 'M-6 0a3 3 0 1 0 6 0a3 3 0 1 0 -6 0',
  chain: 'M-7 0L-3.5 -3.5L0 0L-3.5 3.5Z',
};

/** @param {Node} node */
const labelOf = ({ name, suffix }) => shorten(name, MAX_NAME) + (suffix && ` ${suffix}`);

/** A box has room for two digits at least, so that stepping a small count moves nothing. @param {Node} node */
const countWidth = ({ count }) => widthOf([count, '00']) + 2 * PADDING - 1;

/** @param {Node} node */
export const nodeWidth = (node) => widthOf([labelOf(node)]) + 2 * PADDING + 1 + countWidth(node);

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
function drawNode(node, box, scene) {
  const { name, count, title, path, weight, unknown } = node;
  const y = box.y + box.height / 2;
  const kind = classes('fig-vertex', `weighs-${weight ?? 0}`, unknown && 'is-unknown');
  return h(
    'g',
    pointable(scene, vertexTarget(name), kind, path),
    h('title', null, title),
    h('rect', { class: 'fig-box', ...box, rx: 3 }),
    h('path', {
      class: 'fig-hairline',
      d: `M${box.x + box.width - countWidth(node)} ${box.y}v${box.height}`,
    }),
    drawText(labelOf(node), { x: box.x + PADDING + 1, y }, 'fig-name-text', 'start'),
    drawText(count, { x: box.x + box.width - PADDING, y }, 'fig-vertex-count', 'end'),
    drawProblem(scene.problems.get(path), { x: box.x, y: box.y }),
  );
}

/** @type {(index: number, arrow: Arrow, points: Point[], axes: Axes, scene: Scene) => import('preact').ComponentChild} */
function drawArrow(index, { stroke, title, path, weight, alarm }, points, axes, scene) {
  const [u, v] = points[points.length - 1];
  const sign = Math.sign(u - points[0][0]);
  const neck = u - sign * HEAD_LENGTH;
  const d = axes.curve([...points.filter(([along]) => sign * (neck - along) > 0), [neck, v]]);
  const tip = axes.xy(u, v);
  const angle = (axes.down ? 90 : 0) + (sign < 0 ? 180 : 0);
  return h(
    'g',
    pointable(
      scene,
      edgeTarget(index),
      classes('fig-edge', `is-${stroke}`, `weighs-${weight ?? 0}`, alarm && 'is-alarm'),
      path,
    ),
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

/**
 * Draws a bar along the bottom of a box, with a segment for each part of a whole.
 * @param {Box} box
 * @param {number} whole
 * @param {Partial<Record<'done' | 'working' | 'waiting', number>>} parts
 */
export function drawBar(box, whole, parts) {
  let x = box.x;
  return Object.entries(parts).map(([name, part]) => {
    const width = (box.width * part) / Math.max(1, whole);
    x += width;
    return (
      part > 0 &&
      h('rect', { class: `is-${name}`, x: x - width, y: box.y + box.height - BAR / 2, width, height: BAR })
    );
  });
}

/** A stroke with its meaning, for the legend. @type {(stroke: Stroke, meaning: string) => import('preact').ComponentChild} */
export const drawKey = (stroke, meaning) =>
  h(
    'span',
    { class: 'fig-key-entry' },
    h(
      'svg',
      { class: 'fig-logical fig-overview', width: 32, height: 10, 'aria-hidden': true },
      h(
        'g',
        { class: `is-${stroke}` },
        h('path', { class: 'fig-line', d: 'M0 5H25' }),
        h('path', { class: 'fig-tip', d: HEADS[stroke], transform: 'translate(31 5)' }),
      ),
    ),
    ` ${meaning}`,
  );

/** The sentences of a legend that apply. @param {(string | false | null)[]} notes */
export const drawNotes = (notes) =>
  notes.map((note) => note && [' ', h('span', { class: 'fig-key-entry' }, note)]);
