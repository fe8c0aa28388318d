/** @import { Edge, Vertex } from '../types.js' */
/** @import { Detail } from '../windows.js' */
/** @import { Axes } from './axes.js' */
import { spelt } from '../target.js';
import { CHAR, count, LINE, tasksInWords, widthOf, wrap, wrapWords } from '../text.js';
import { stackLength } from './stack.js';

// The size of each part of the drawing, before any has a place.

/**
 * @typedef {{text: string, role: 'name' | 'count' | 'note' | 'group'}} Line
 * @typedef {{lines: Line[], width: number, height: number}} Text
 */

/** A stepper's touch target, and the row of the box that it is drawn in. */
export const TOUCH = 44;
export const COUNT_ROW = 26;
/** The room that a matrix keeps for its row and column numbers. */
export const MATRIX_MARGIN = 20;
const TASK = 22;

/**
 * @param {Partial<Record<Line['role'], string[]>>} parts
 * @returns {Text}
 */
export function textOf(parts) {
  const lines = Object.entries(parts).flatMap(([role, texts]) =>
    texts.map((text) => /** @type {Line} */ ({ text, role })),
  );
  return { lines, width: widthOf(lines.map((line) => line.text)), height: lines.length * LINE };
}

/**
 * @param {Vertex} vertex
 * @param {{axes: Axes, ports: number, elsewhere: number, steppers: boolean}} context
 */
export function measureVertex({ name, parallelism }, { axes, ports, elsewhere, steppers }) {
  const columns = axes.down ? 12 : 16;
  const note = elsewhere > 0 ? [`+${count(elsewhere)} ${elsewhere === 1 ? 'edge' : 'edges'}`] : [];
  const title = textOf({ name: wrap(name, columns), note });
  const tally = steppers ? widthOf([count(parallelism)]) + 60 : widthOf([tasksInWords(parallelism)]) + 16;
  const portRoom = 9 * ports + 8;
  const box = {
    width: Math.max(2 * TOUCH + 8, title.width + 16, tally, axes.down ? portRoom : 0),
    height: Math.max(title.height + 14 + COUNT_ROW, axes.down ? 0 : portRoom),
  };

  // A short name fits in each task's box; a longer one stands over the stack alone.
  const prefix = !axes.down && widthOf([name]) <= 3 * CHAR + 1 ? `${name}.` : '';
  /** @param {number} task */
  const taskLength = (task) => (axes.down ? Math.max(TASK, widthOf([`${task}`]) + 6) : TASK);
  const stack = {
    prefix,
    taskLength,
    length: stackLength(parallelism, taskLength),
    depth: axes.down ? TASK + 2 : Math.max(48, widthOf([`${prefix}${parallelism}`]) + 12),
  };
  const tasks = tasksInWords(parallelism);
  const caption = axes.down
    ? textOf({ name: wrap(name, 11), count: wrapWords(tasks, 9) })
    : textOf({ name: wrap(name, columns), count: [tasks] });
  return { title, box, stack, caption };
}

/**
 * @param {Edge} edge
 * @param {{axes: Axes, detail: Detail, panel: number, ends: {tasks: number, length: number}[]}} context
 */
export function measureEdge(edge, { axes, detail, panel, ends }) {
  const columns = axes.down ? 14 : Math.floor(panel / CHAR);
  const unusual = [edge.durability, edge.scheduling].filter(
    (p) => p && p !== 'PERSISTED' && p !== 'SEQUENTIAL',
  );
  const label = textOf({
    count: [spelt(edge.movement)],
    note: unusual.flatMap((property) => wrap(spelt(property), columns)),
    group: edge.group ? wrap(`via ${edge.group}`, columns, 2) : [],
  });

  const inside = detail === 'bands' || detail === 'unknown';
  const summary = textOf({ count: wrapWords(edge.summary, axes.down ? 11 : columns - (inside ? 1 : 0)) });
  const [rows, cols] = ends.map((end) => end.tasks);
  const side = Math.min(panel - MATRIX_MARGIN - 4, axes.down ? 96 : 160);
  const cell = Math.min(12, Math.floor((2 * side) / Math.max(rows, cols, 1)) / 2);
  const matrix = { cell, width: cols * cell, height: rows * cell };

  let breadth = Math.max(...ends.map((end) => end.length));
  if (inside) breadth = Math.max(44, axes.across(summary) + (axes.down ? 12 : 24));
  if (detail === 'matrix') breadth = Math.max(axes.across(matrix), LINE) + MATRIX_MARGIN + 8;
  return { label, summary, inside, matrix, breadth };
}
