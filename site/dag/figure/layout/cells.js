/** @import { Link } from '../types.js' */

/** A matrix's shades repeat, so that neighbouring outputs always differ. */
export const SHADES = 4;
const MIN_STRIPE = 1.5;

/**
 * A matrix's cells as one path a shade: sources down, destinations across. A cell with several
 * links has a stripe for each, or for as many as can be told apart.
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
  const paths = Array.from({ length: SHADES }, () => '');
  for (const [key, list] of outputs) {
    const stripes = list.slice(0, Math.max(1, Math.floor((across - gapX) / MIN_STRIPE)));
    const step = (across - gapX) / stripes.length;
    const [x, y] = [(key % columns) * across + gapX / 2, Math.floor(key / columns) * down + gapY / 2];
    stripes.forEach((output, i) => {
      paths[output % SHADES] += `M${x + i * step} ${y}h${step}v${down - gapY}h${-step}z`;
    });
  }
  return paths;
}

/**
 * The columns whose task reads several outputs of one source, each with the first and last of them.
 * @param {Link[]} links
 */
export function mergedOutputs(links) {
  /** @type {Map<number, {source: number, first: number, last: number}>} */
  const columns = new Map();
  for (const [source, output, destination] of links) {
    const read = columns.get(destination) ?? { source, first: output, last: output };
    if (read.source === source) {
      columns.set(destination, {
        source,
        first: Math.min(read.first, output),
        last: Math.max(read.last, output),
      });
    }
  }
  return [...columns].flatMap(([column, { first, last }]) => (first < last ? { column, first, last } : []));
}
