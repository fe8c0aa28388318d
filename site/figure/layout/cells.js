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
