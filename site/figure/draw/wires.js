/** @import { Link } from '../types.js' */
/** @import { Point } from '../layout/axes.js' */
/** @import { PlacedEdge } from '../layout/layout.js' */
/** @import { Scene } from './marks.js' */
import { h } from 'preact';
import { carries } from '../emphasis.js';

import { stackCells } from '../layout/stack.js';
import { widthOf } from '../text.js';
import { Kept } from './kept.js';
import { classes, drawText } from './marks.js';
import { travels } from './run.js';

// At a join or a fork, wires cross only within their edge's panel, and one lead a task joins the
// panel to the stack, so that the edges can be read apart.

/**
 * An edge's links, gathered by the pair of tasks that they join, and where each task meets the panel.
 * @param {PlacedEdge} placed
 * @param {Scene} scene
 */
function wiring({ index, from, to, panel, tail, head }, scene) {
  const [sources, destinations] = [from, to].map(({ vertex, stack }) =>
    stackCells(vertex.parallelism, stack.taskLength).map((cell) => cell.offset),
  );
  /** @type {Map<string, Link[]>} */
  const pairs = new Map();
  for (const link of scene.links.get(index) ?? []) {
    if (link[0] >= sources.length || link[2] >= destinations.length) continue;
    const key = `${link[0]} ${link[2]}`;
    pairs.set(key, [...(pairs.get(key) ?? []), link]);
  }
  const [start, end] = [tail.direct ? tail.face : panel.start, head.direct ? head.face : panel.end];
  return { sources, destinations, start, end, pairs: [...pairs.values()] };
}

/**
 * The task in focus, if it is at either end of an edge.
 * @param {PlacedEdge} placed
 * @param {Scene} scene
 */
const taskOn = ({ edge }, { focus, lit }) =>
  focus?.kind === 'task' && lit && [edge.from, edge.to].includes(focus.vertex) ? focus : null;

/**
 * @param {PlacedEdge} placed
 * @param {Scene} scene
 */
export function drawWires(placed, scene) {
  const { index, from, to, panel, tail, head } = placed;
  const ends = [from, to].map(({ vertex, stack }) => [vertex.parallelism, stack]);
  const looks = JSON.stringify([
    index,
    ends,
    panel,
    tail,
    head,
    scene.links.get(index),
    taskOn(placed, scene),
  ]);
  return h(Kept, { draw: () => drawAnew(placed, scene), causes: [looks, scene.trail] });
}

/**
 * @param {PlacedEdge} placed
 * @param {Scene} scene
 */
function drawAnew(placed, scene) {
  const { edge, from, to, panel, tail, head } = placed;
  const { axes, trail } = scene;
  const { sources, destinations, start, end, pairs } = wiring(placed, scene);
  const links = pairs.flat();
  const task = taskOn(placed, scene);
  /** @param {Link} link */
  const isLit = (link) => (trail ? travels(trail, placed.index, link) : task && carries(task, edge, link));
  /** @param {Link[]} carried */
  const emphasis = (carried) => (trail || task) && (carried.some(isLit) ? 'is-lit' : 'is-faded');

  /** @type {(side: 0 | 2, index: number, points: Point[]) => import('preact').ComponentChild} */
  const lead = (side, index, points) => {
    const carried = links.filter((link) => link[side] === index);
    if (carried.length === 0 || (side === 0 ? tail : head).direct) return null;
    const joint = axes.xy(...points[side === 0 ? points.length - 1 : 0]);
    return h(
      'g',
      { key: `${side} ${index}`, class: classes('fig-lead', emphasis(carried)) },
      h('path', { d: axes.curve(points) }),
      carried.length > 1 && h('circle', { cx: joint.x, cy: joint.y, r: 2 }),
    );
  };
  /** @type {(lanes: Point[], i: number, n: number) => Point[]} */
  const strand = (lanes, i, n) =>
    lanes.map(([u, v]) => [u, v + (i - (n - 1) / 2) * Math.min(6, axes.lane / n)]);

  return h(
    'g',
    null,
    sources.map((offset, i) =>
      lead(0, i, [
        [tail.face, from.stack.v + offset],
        [tail.turn, from.stack.v + offset],
        ...strand(tail.lanes, i, sources.length),
        [start, panel.v + offset],
      ]),
    ),
    destinations.map((offset, i) =>
      lead(2, i, [
        [end, panel.v + offset],
        ...strand(head.lanes, i, destinations.length),
        [head.turn, to.stack.v + offset],
        [head.face, to.stack.v + offset],
      ]),
    ),
    pairs.flatMap((pair) =>
      pair.map((link, i) => {
        const [v0, v1] = [panel.v + sources[link[0]], panel.v + destinations[link[2]]];
        const bow = (i - (pair.length - 1) / 2) * Math.min(8, 36 / pair.length);
        return h('path', {
          key: `${link[0]} ${link[2]} ${i}`,
          class: classes('fig-wire', emphasis([link])),
          pathLength: 1,
          d: `M${axes.pair(start, v0)}Q${axes.pair((start + end) / 2, (v0 + v1) / 2 + bow)} ${axes.pair(end, v1)}`,
        });
      }),
    ),
  );
}

/**
 * The output and input number of each wire of the selected task. Both stand towards the wire's far
 * end, where the wires have fanned out.
 * @param {PlacedEdge} placed
 * @param {Scene} scene
 */
export function drawPorts(placed, scene) {
  const { edge, panel } = placed;
  const { axes, selection } = scene;
  if (selection?.kind !== 'task') return null;
  const { sources, destinations, start, end, pairs } = wiring(placed, scene);
  const own = pairs.filter((pair) => carries(selection, edge, pair[0]));
  const [first, second] = [20, 42].map((distance) => distance / (end - start));
  let [outputAt, inputAt] = selection.vertex === edge.from ? [1 - second, 1 - first] : [first, second];
  if (own.length === 1) [outputAt, inputAt] = [first, 1 - first];

  return own.map((pair) => {
    const [v0, v1] = [panel.v + sources[pair[0][0]], panel.v + destinations[pair[0][2]]];
    /** @type {(kind: string, numbers: number[], t: number) => import('preact').ComponentChild} */
    const port = (kind, numbers, t) => {
      const text = ranges(numbers);
      const { x, y } = axes.xy(start + t * (end - start), v0 + t * (v1 - v0));
      const width = Math.max(16, widthOf([text]) + 4);
      return h(
        'g',
        { class: `fig-port is-${kind}` },
        h('rect', { x: x - width / 2, y: y - 8, width, height: 16, rx: kind === 'input' ? 8 : 0 }),
        drawText(text, { x, y }, 'fig-index'),
      );
    };
    return [
      port(
        'output',
        pair.map((link) => link[1]),
        outputAt,
      ),
      port(
        'input',
        pair.map((link) => link[3]),
        inputAt,
      ),
    ];
  });
}

/**
 * Numbers with their runs folded, as in "0–2,5".
 * @param {number[]} numbers
 */
function ranges(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  const firsts = sorted.filter((n) => !sorted.includes(n - 1));
  const lasts = sorted.filter((n) => !sorted.includes(n + 1));
  return firsts.map((first, i) => (first === lasts[i] ? first : `${first}–${lasts[i]}`)).join(',');
}
