import { MAX_STACK } from '../windows.js';

// A stack is the row of boxes that stands for a vertex's tasks.

const GAP = 4;
const BREAK = 14;
/** The length of the one box that stands for no tasks, or for an unknown number. */
const PLACEHOLDER = 44;

/**
 * A box of a stack, about its centre. A break stands for the tasks that are left out.
 * @typedef {{task: number | 'break', offset: number, length: number}} Cell
 */

/**
 * A stack's length, which no selection changes.
 * @param {number} tasks
 * @param {(task: number) => number} lengthOf The length of one task's box.
 */
export function stackLength(tasks, lengthOf) {
  if (tasks <= 0) return PLACEHOLDER;
  if (tasks <= MAX_STACK) return tasks * (lengthOf(tasks - 1) + GAP) - GAP;
  return lengthOf(0) + 2 * lengthOf(tasks - 1) + 2 * BREAK + 4 * GAP;
}

/**
 * Every task of a short stack; of a long one the first, the last and the selected.
 * @param {number} tasks
 * @param {(task: number) => number} lengthOf
 * @param {number} [selected]
 * @returns {Cell[]}
 */
export function stackCells(tasks, lengthOf, selected = 0) {
  const short = tasks <= MAX_STACK;
  const shown = short
    ? Array.from({ length: Math.max(0, tasks) }, (_, task) => task)
    : [0, selected > 0 && selected < tasks - 1 ? selected : 1, tasks - 1];
  /** @type {Cell['task'][]} */
  const items = shown.flatMap((task, i) => (i > 0 && task > shown[i - 1] + 1 ? ['break', task] : [task]));

  /** @param {number} task */
  const boxLength = (task) => lengthOf(short ? tasks - 1 : task);
  const total = stackLength(tasks, lengthOf);
  const spare = shown.reduce((rest, task) => rest - boxLength(task), total - GAP * (items.length - 1));
  let start = -total / 2;
  return items.map((task) => {
    const length = task === 'break' ? spare / (items.length - shown.length) : boxLength(task);
    start += length + GAP;
    return { task, length, offset: start - GAP - length / 2 };
  });
}

/**
 * The size of the boxes in a stack that lies across the page. Where one row would make them too
 * small, a short stack takes two, laid like bricks, so that each task keeps a line of its own.
 * @param {number} tasks
 * @param {{room: number, ideal: number, depth: number, least: (task: number) => number}} wish
 */
export function fitStack(tasks, { room, ideal, depth, least }) {
  const short = tasks <= MAX_STACK;
  const share = short ? (room + GAP) / Math.max(1, tasks) - GAP : (room - 2 * BREAK - 4 * GAP) / 3;
  const staggered = short && tasks > 2 && share < ideal - 2;
  const wanted = Math.floor(Math.min(ideal, staggered ? (2 * (room + GAP)) / (tasks + 1) - GAP : share));
  /** @param {number} task */
  const boxLength = (task) => Math.max(least(task), wanted);
  /** How far a box reaches past its place in the row. */
  const overhang = staggered ? (boxLength(tasks - 1) + GAP) / 2 : 0;
  /** @param {number} task */
  const taskLength = (task) => boxLength(task) - overhang;
  return {
    taskLength,
    overhang,
    length: stackLength(tasks, taskLength) + overhang,
    depth: staggered ? 2 * depth + GAP : depth,
  };
}

/**
 * The centre and the size of a cell's box.
 * @param {{u: number, v: number, depth: number, overhang: number}} stack
 * @param {Cell} cell
 */
export function placeCell({ u, v, depth, overhang }, { task, offset, length }) {
  if (overhang === 0) return { u, v: v + offset, depth, length };
  const row = Number(task) % 2 ? 1 : -1;
  return {
    u: u + (row * (depth + GAP)) / 4,
    v: v + offset,
    depth: (depth - GAP) / 2,
    length: length + overhang,
  };
}
