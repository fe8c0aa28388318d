// A stack is the row of boxes that shows a vertex's tasks.

import { MAX_STACK } from '../windows.js';

const GAP = 4;
const BREAK = 14;
/** The length of the single box that is drawn for zero tasks or an unknown count. */
const PLACEHOLDER = 44;

/**
 * A box of a stack. `offset` is from the stack's centre. A break replaces the tasks that are left out.
 * @typedef {{task: number | 'break', offset: number, length: number}} Cell
 */

/**
 * A stack's length, which does not depend on the selection.
 * @param {number} tasks
 * @param {(task: number) => number} lengthOf The length of one task's box.
 */
export function stackLength(tasks, lengthOf) {
  if (tasks <= 0) return PLACEHOLDER;
  if (tasks <= MAX_STACK) return tasks * (lengthOf(tasks - 1) + GAP) - GAP;
  return lengthOf(0) + 2 * lengthOf(tasks - 1) + 2 * BREAK + 4 * GAP;
}

/**
 * Returns a cell for every task of a short stack, or for the first, last and selected task of a long one.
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
 * Sizes the boxes of a horizontal stack. If one row would make them too small, a short stack uses two
 * staggered rows, so that each task's wires still have their own position.
 * @param {number} tasks
 * @param {{space: number, ideal: number, depth: number, minLength: (task: number) => number}} limits
 */
export function fitStack(tasks, { space, ideal, depth, minLength }) {
  const short = tasks <= MAX_STACK;
  const share = short ? (space + GAP) / Math.max(1, tasks) - GAP : (space - 2 * BREAK - 4 * GAP) / 3;
  const staggered = short && tasks > 2 && share < ideal - 2;
  const wanted = Math.floor(Math.min(ideal, staggered ? (2 * (space + GAP)) / (tasks + 1) - GAP : share));
  /** @param {number} task */
  const boxLength = (task) => Math.max(minLength(task), wanted);
  /** How far a box extends past its position in the row. */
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
