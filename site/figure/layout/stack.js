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
