/** @import { Link } from '../types.js' */
/** @import { Point } from '../layout/axes.js' */
/** @import { PlacedEdge } from '../layout/layout.js' */
/** @import { Scene } from './marks.js' */
import { h } from 'preact';
import { carries } from '../emphasis.js';
import { LANE_PITCH } from '../layout/layout.js';
import { stackCells } from '../layout/stack.js';
import { widthOf } from '../text.js';
import { classes, drawText } from './marks.js';

// Wires cross only within their edge's panel. One lead a task joins the panel to each stack, so
// the edges of a join or a fork can be read apart.

/**
 * An edge's links, gathered by the pair of tasks that they join, and where each task meets the panel.
 * @param {PlacedEdge} placed
 * @param {Scene} scene
 */
function wiring({ index, from, to }, scene) {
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
  return { sources, destinations, pairs: [...pairs.values()] };
}

/**
 * @param {PlacedEdge} placed
 * @param {Scene} scene
 */
export function drawWires(placed, scene) {
  const { edge, from, to, panel, lanes } = placed;
  const { axes, focus } = scene;
  const { sources, destinations, pairs } = wiring(placed, scene);
  const links = pairs.flat();
  const task =
    focus?.kind === 'task' && scene.lit && [edge.from, edge.to].includes(focus.vertex) ? focus : null;
  /** @param {Link[]} carried */
  const emphasis = (carried) =>
    task && (carried.some((link) => carries(task, edge, link)) ? 'is-lit' : 'is-faded');

  /** @type {(end: 0 | 2, index: number, points: Point[]) => import('preact').ComponentChild} */
  const lead = (end, index, points) => {
    const carried = links.filter((link) => link[end] === index);
    if (carried.length === 0) return null;
    const joint = axes.xy(...points[end === 0 ? points.length - 1 : 0]);
    return h(
      'g',
      { key: `${end} ${index}`, class: classes('fig-lead', emphasis(carried)) },
      h('path', { d: axes.curve(points) }),
      carried.length > 1 && h('circle', { cx: joint.x, cy: joint.y, r: 2 }),
    );
  };
  const pitch = Math.min(LANE_PITCH, (10 * LANE_PITCH) / destinations.length);

  return h(
    'g',
    null,
    sources.map((offset, i) =>
      lead(0, i, [
        [from.stack.u + from.stack.depth / 2, from.stack.v + offset],
        [panel.leave - 8, from.stack.v + offset],
        [panel.start, panel.v + offset],
      ]),
    ),
    destinations.map((offset, i) =>
      lead(2, i, [
        [panel.end, panel.v + offset],
        ...lanes.map(([u, v]) => /** @type {Point} */ ([u, v + (i - (destinations.length - 1) / 2) * pitch])),
        [panel.arrive + 8, to.stack.v + offset],
        [to.stack.u - to.stack.depth / 2, to.stack.v + offset],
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
          d: `M${axes.pair(panel.start, v0)}Q${axes.pair(panel.middle, (v0 + v1) / 2 + bow)} ${axes.pair(panel.end, v1)}`,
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
  const { sources, destinations, pairs } = wiring(placed, scene);
  const own = pairs.filter((pair) => carries(selection, edge, pair[0]));
  const inset = own.length === 1 ? 1 : 0.3;
  const [outputAt, inputAt] = selection.vertex === edge.from ? [1 - inset, 1] : [0, inset];

  return own.map((pair) => {
    const [v0, v1] = [panel.v + sources[pair[0][0]], panel.v + destinations[pair[0][2]]];
    /** @type {(kind: string, numbers: number[], t: number) => import('preact').ComponentChild} */
    const port = (kind, numbers, t) => {
      const text = ranges(numbers);
      const { x, y } = axes.xy(panel.start + t * (panel.end - panel.start), v0 + t * (v1 - v0));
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
