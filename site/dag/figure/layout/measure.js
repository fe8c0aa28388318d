// Measures each part of the figure, before anything is positioned.

import { COUNT_ROW, TOUCH } from '../../../diagram/step-button.js';
import { LINE, serifWidthOf, widthOf, wrap, wrapWords } from '../../../diagram/text.js';
import { count, counted } from '../../../ui/format.js';
import { forecastLines, isDeclared, observedOf, routerOf, tasksOf, yamlName } from '../../labels.js';
import { fitStack, stackLength } from './stack.js';

/** @import { Axes } from '../../../diagram/layout/axes.js' */
/** @import { Edge, Vertex } from '../types.js' */
/** @import { Detail } from '../windows.js' */

/**
 * @typedef {{text: string, role: 'name' | 'count' | 'note' | 'group' | 'aside' | 'change'}} Line
 * @typedef {{lines: Line[], width: number, height: number}} Text
 * @typedef {object} Sizes By index in the plan.
 * @property {Record<number, ReturnType<typeof measureVertex>>} vertices
 * @property {Record<number, ReturnType<typeof measureEdge>>} edges
 */

/** The gap between a part and its label. */
export const PAD = 8;
/** The depth of a row of tasks on a phone. Its touch target is deeper. */
export const ROW = 34;
/** The width of text that is tucked: moved from the physical plan into the logical one, on a phone. */
const TUCKED = 74;

/**
 * @param {Partial<Record<Line['role'], string[]>>} parts
 * @returns {Text}
 */
export function textOf(parts) {
  const lines = Object.entries(parts).flatMap(([role, texts]) =>
    texts.map((text) => /** @type {Line} */ ({ text, role })),
  );
  const widths = lines.map(({ text, role }) => (role === 'name' ? widthOf([text]) : serifWidthOf(text)));
  return { lines, width: Math.max(0, ...widths), height: lines.length * LINE };
}

/**
 * @param {Vertex} vertex
 * @param {{axes: Axes, ports: number, offPage: number, named: boolean, space: number, change?: string}} context
 * `space` is the maximum width of a stack, and `change` is a changed task count such as "40 → 20".
 */
export function measureVertex(vertex, { axes, ports, offPage, named, space, change }) {
  const { name, parallelism, input } = vertex;
  const columns = axes.tight ? 11 : 16;
  const note = offPage > 0 ? [`+${counted(offPage, 'edge')}`] : [];
  const aside = [
    ...(input ? wrap(`reads ${input.name}`, columns, 2) : []),
    ...(vertex.dynamic ? forecastLines(vertex) : []),
  ];
  const title = textOf({
    name: wrap(name, columns),
    aside,
    note,
    change: change && axes.narrow ? wrapWords(change, TUCKED) : [],
  });
  const countWidth = isDeclared(vertex)
    ? widthOf([count(parallelism)]) + 60
    : widthOf([tasksOf(vertex)]) + 16;
  const observedWidth = widthOf([observedOf(vertex)]) + 8;
  const portSpace = 9 * ports + 8;
  const box = {
    width: Math.max(
      axes.tight ? 82 : 96,
      title.width + 16,
      countWidth,
      observedWidth,
      axes.down ? portSpace : 0,
    ),
    height: Math.max(title.height + 14 + COUNT_ROW, axes.down ? 0 : portSpace),
  };

  const prefix = named && !axes.down ? `${name}.` : '';
  const upright = () => 25;
  const stack = axes.down
    ? fitStack(parallelism, {
        space,
        ideal: axes.narrow ? TOUCH : 26,
        depth: axes.narrow ? ROW : 24,
        minLength: (task) => Math.max(24, widthOf([`${task}`]) + 6),
      })
    : {
        taskLength: upright,
        overhang: 0,
        length: stackLength(parallelism, upright),
        depth: Math.max(48, widthOf([`${prefix}${parallelism}`]) + 12),
      };
  const tasks = change ? { change: wrapWords(`${change} tasks`, box.width) } : { count: [tasksOf(vertex)] };
  // On a phone a stack needs no caption, since its vertex is right beside it.
  const caption = textOf(axes.narrow ? {} : { name: wrap(name, columns), ...tasks });
  return { title, box, stack: { ...stack, prefix }, caption };
}

/**
 * @param {Edge} edge
 * @param {{axes: Axes, detail: Detail, panel: number, ends: {tasks: number, length: number}[], withMovement: boolean, change?: string}} context
 * `withMovement` names the data movement in the summary, for a drawing without the logical plan.
 */
export function measureEdge(edge, { axes, detail, panel, ends, withMovement, change }) {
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
  // In a tight layout, text may overlap the leads on either side.
  const slack = axes.tight && !axes.down ? 2 * PAD : 0;
  let space = panel - PAD + slack / 2;
  if (axes.down) space = inside ? Math.max(72, Math.min(...stacks) - 10) : tucked ? TUCKED : 112;
  const lines = wrapWords(edge.summary, space);
  const summary = textOf({
    note: withMovement ? [yamlName(edge.movement)] : [],
    count: lines,
    change: change ? wrapWords(change, space) : [],
  });
  const length = tucked
    ? Math.max(panel, label.height + summary.height + PAD)
    : Math.max(panel, axes.along(label) - slack, axes.along(summary) + PAD - slack);

  const [rows, columnCount] = ends.map((end) => Math.max(1, end.tasks));
  const side = axes.down ? 72 : Math.min(Math.max(48, panel - 3 * LINE), 132);
  /** @param {number} n */
  const extent = (n) => n * Math.min(12, side / n < 2 ? side / n : Math.floor(side / n));
  const matrix = { rows, columns: columnCount, width: extent(columnCount), height: extent(rows) };

  let breadth = Math.max(...stacks);
  if (inside) breadth = Math.max(Math.min(...stacks, 128), axes.across(summary) + (axes.down ? 10 : 20));
  // A matrix's row and column numbers are outside it.
  if (detail === 'matrix') breadth = axes.across(matrix) + 2 * (LINE + 2);
  return { label, summary, inside, tucked, matrix, length, breadth };
}
