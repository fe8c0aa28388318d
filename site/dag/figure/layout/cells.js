/** @import { Link } from '../types.js' */

/** The opacity of a cell, by output index. The shades repeat, so neighbouring outputs always differ. */
export const SHADES = [0.9, 0.62, 0.4, 0.22];
const MIN_STRIPE = 1.5;

/**
 * Returns a matrix's cells as one path for each shade, with sources as rows and destinations as columns.
 * A cell with several links has a stripe for each, or for as many as are wide enough to see.
 * @param {Link[]} links
 * @param {{rows: number, columns: number, width: number, height: number}} matrix
 */
export function shadeCells(links, { rows, columns, width, height }) {
  /** @type {Map<number, number[]>} */
  const outputs = new Map();
  for (const [source, output, destination] of links) {
    if (source >= rows || destination >= columns) continue;
    const key = source * columns + destination;
    const list = outputs.get(key) ?? [];
    list.push(output);
    outputs.set(key, list);
  }

  const [across, down] = [width / columns, height / rows];
  const [gapX, gapY] = [across, down].map((cell) => (cell >= 6 ? 1 : 0));
  const paths = SHADES.map(() => '');
  for (const [key, list] of outputs) {
    const stripes = list.slice(0, Math.max(1, Math.floor((across - gapX) / MIN_STRIPE)));
    const step = (across - gapX) / stripes.length;
    const [x, y] = [(key % columns) * across + gapX / 2, Math.floor(key / columns) * down + gapY / 2];
    stripes.forEach((output, i) => {
      paths[output % SHADES.length] += `M${x + i * step} ${y}h${step}v${down - gapY}h${-step}z`;
    });
  }
  return paths;
}

/**
 * Returns the columns whose task reads several outputs of one source, with the first and last such output.
 * @param {Link[]} links
 */
export function mergedOutputs(links) {
  /** @type {Map<number, {source: number, first: number, last: number}>} */
  const columns = new Map();
  for (const [source, output, destination] of links) {
    const read = columns.get(destination) ?? { source, first: output, last: output };
    if (read.source !== source) continue;
    read.first = Math.min(read.first, output);
    read.last = Math.max(read.last, output);
    columns.set(destination, read);
  }
  return [...columns].flatMap(([column, { first, last }]) => (first < last ? { column, first, last } : []));
}
