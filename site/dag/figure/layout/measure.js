import { COUNT_ROW, TOUCH } from '../../../diagram/step-button.js';
import { LINE, serifWidthOf, widthOf, wrap, wrapWords } from '../../../diagram/text.js';
import { count } from '../../../ui/format.js';
import { isDeclared, outlookLines, routerOf, tasksOf, yamlName } from '../../labels.js';
import { fitStack, stackLength } from './stack.js';

/** @import { Axes } from '../../../diagram/layout/axes.js' */
/** @import { Edge, Vertex } from '../types.js' */
/** @import { Detail } from '../windows.js' */

// The size of each part of the drawing, before any has a place.

/**
 * @typedef {{text: string, role: 'name' | 'count' | 'note' | 'group' | 'aside' | 'change'}} Line
 * @typedef {{lines: Line[], width: number, height: number}} Text
 * @typedef {object} Sizes By index in the plan.
 * @property {Record<number, ReturnType<typeof measureVertex>>} vertices
 * @property {Record<number, ReturnType<typeof measureEdge>>} edges
 */

/** Between a part and its label. */
export const PAD = 8;
/** The depth of a row of tasks on a phone. Its touch target reaches further. */
export const ROW = 34;
/** The width of the words that a phone tucks into the logical wing. */
const TUCKED = 74;

/**
 * @param {Partial<Record<Line['role'], string[]>>} parts
 * @returns {Text}
 */
export function textOf(parts) {
  const lines = Object.entries(parts).flatMap(([role, texts]) =>
    texts.map((text) => /** @type {Line} */ ({ text, role })),
  );
  return {
    lines,
    width: Math.max(
      0,
      ...lines.map(({ text, role }) => (role === 'name' ? widthOf([text]) : serifWidthOf(text))),
    ),
    height: lines.length * LINE,
  };
}

/**
 * @param {Vertex} vertex
 * @param {{axes: Axes, ports: number, elsewhere: number, steppers: boolean, named: boolean, room: number, shift?: string}} context
 * `room` is what a stack may take across the page, and `shift` a changed count.
 */
export function measureVertex(vertex, { axes, ports, elsewhere, steppers, named, room, shift }) {
  const { name, parallelism, input } = vertex;
  const columns = axes.tight ? 11 : 16;
  const note = elsewhere > 0 ? [`+${count(elsewhere)} ${elsewhere === 1 ? 'edge' : 'edges'}`] : [];
  const aside = [
    ...(input ? wrap(`reads ${input.name}`, columns, 2) : []),
    ...(vertex.dynamic ? outlookLines(vertex) : []),
  ];
  const title = textOf({
    name: wrap(name, columns),
    aside,
    note,
    change: shift && axes.narrow ? wrapWords(shift, TUCKED) : [],
  });
  const tally =
    steppers && isDeclared(vertex) ? widthOf([count(parallelism)]) + 60 : widthOf([tasksOf(vertex)]) + 16;
  const portRoom = 9 * ports + 8;
  const box = {
    width: Math.max(axes.tight ? 82 : 96, title.width + 16, tally, axes.down ? portRoom : 0),
    height: Math.max(title.height + 14 + COUNT_ROW, axes.down ? 0 : portRoom),
  };

  const prefix = named && !axes.down ? `${name}.` : '';
  const upright = () => 25;
  const stack = axes.down
    ? fitStack(parallelism, {
        room,
        ideal: axes.narrow ? TOUCH : 26,
        depth: axes.narrow ? ROW : 24,
        least: (task) => Math.max(24, widthOf([`${task}`]) + 6),
      })
    : {
        taskLength: upright,
        overhang: 0,
        length: stackLength(parallelism, upright),
        depth: Math.max(48, widthOf([`${prefix}${parallelism}`]) + 12),
      };
  const tasks = shift ? { change: wrapWords(`${shift} tasks`, box.width) } : { count: [tasksOf(vertex)] };
  // On a phone the vertex itself stands right beside its tasks.
  const caption = textOf(axes.narrow ? {} : { name: wrap(name, columns), ...tasks });
  return { title, box, stack: { ...stack, prefix }, caption };
}

/**
 * @param {Edge} edge
 * @param {{axes: Axes, detail: Detail, panel: number, ends: {tasks: number, length: number}[], shift?: string}} context
 */
export function measureEdge(edge, { axes, detail, panel, ends, shift }) {
  const columns = 14;
  const unusual = [edge.durability, edge.scheduling].filter(
    (p) => p && p !== 'PERSISTED' && p !== 'SEQUENTIAL',
  );
  const label = textOf({
    count: [yamlName(edge.movement)],
    aside: wrap(routerOf(edge).replace(/(?<=[a-z])(?=[A-Z])/g, ' '), columns),
    note: unusual.flatMap((property) => wrap(yamlName(property), columns)),
    group: edge.group ? wrap(`via ${edge.group}`, columns, 2) : [],
  });

  const inside = detail === 'bands' || detail === 'unknown';
  const stacks = ends.map((end) => end.length);
  const tucked = axes.narrow && !inside;
  // Without white space, words may reach into the leads on either side.
  const slack = axes.tight && !axes.down ? 2 * PAD : 0;
  let room = panel - PAD + slack / 2;
  if (axes.down) room = inside ? Math.max(72, Math.min(...stacks) - 10) : tucked ? TUCKED : 112;
  const lines = wrapWords(edge.summary, room);
  const summary = textOf({ count: lines, change: shift ? wrapWords(shift, room) : [] });
  const length = tucked
    ? Math.max(panel, label.height + summary.height + PAD)
    : Math.max(panel, axes.along(label) - slack, axes.along(summary) + PAD - slack);

  const [rows, columnCount] = ends.map((end) => Math.max(1, end.tasks));
  const side = axes.down ? 80 : Math.min(panel - LINE, 132);
  /** @param {number} n */
  const extent = (n) => n * Math.min(12, side / n < 2 ? side / n : Math.floor(side / n));
  const matrix = { rows, columns: columnCount, width: extent(columnCount), height: extent(rows) };

  let breadth = Math.max(...stacks);
  if (inside) breadth = Math.max(Math.min(...stacks, 128), axes.across(summary) + (axes.down ? 10 : 20));
  // A matrix's row and column numbers stand outside it.
  if (detail === 'matrix') breadth = axes.across(matrix) + 2 * (LINE + 2);
  return { label, summary, inside, tucked, matrix, length, breadth };
}
