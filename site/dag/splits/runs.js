// Runs of neighbouring boxes, which a drawing labels as one.

/** @import { Box } from './drawing.js' */

/** Cuts a list wherever the key changes. @template T @param {T[]} items @param {(item: T) => unknown} keyOf */
export function runs(items, keyOf) {
  /** @type {T[][]} */
  const result = [];
  for (const item of items) {
    const run = result.at(-1);
    if (run && keyOf(run[0]) === keyOf(item)) run.push(item);
    else result.push([item]);
  }
  return result;
}

/** The left and right edges of boxes in a row. @param {Box[]} boxes */
export function extent(boxes) {
  const last = boxes[boxes.length - 1];
  return [boxes[0].x, last.x + last.width];
}
