// The SVG shapes and labels of the split view's drawings.

import { h } from 'preact';
import { CHAR } from '../../diagram/text.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Box } from './drawing.js' */

/**
 * After a resize, a drawing has more boxes than it has room for until the engine answers again.
 * @type {(box: Box, name: string) => ComponentChild}
 */
export const rect = ({ x, y, width, height }, name) =>
  h('rect', { x, y, width: Math.max(0, width), height, class: name });

/** @type {(x: number, y: number, content: string, name?: string) => ComponentChild} `y` is the text's middle. */
export const text = (x, y, content, name) => h('text', { x, y: y + 4, class: name }, content);

/** @type {(d: string, name?: string) => ComponentChild} */
export const path = (d, name) => h('path', { d, class: name });

/** A dimension bracket that opens upwards. @type {(from: number, to: number, y: number, name?: string) => ComponentChild} */
export const bracket = (from, to, y, name) => path(`M${from} ${y - 3}v3H${to}v-3`, name);

/** @type {(content: string, width: number) => boolean} */
export const fits = (content, width) => content.length * CHAR + 2 <= width;

/** The text in the middle of a box, if it fits. @type {(box: Box, content: string, name?: string) => ComponentChild} */
export const textIn = ({ x, y, width, height }, content, name = '') =>
  height >= 14 && fits(content, width) && text(x + width / 2, y + height / 2, content, `is-middle ${name}`);

/**
 * Centres labels in a row that ends at `end`, and leaves out each that would touch the next.
 * @type {(labels: {x: number, content: string}[], y: number, end: number, name: string) => ComponentChild}
 */
export function labelRow(labels, y, end, name) {
  let taken = Infinity;
  return labels.toReversed().map(({ x, content }) => {
    const half = (content.length * CHAR) / 2;
    const middle = Math.min(x, end - half);
    if (middle + half + 3 > taken) return null;
    taken = middle - half;
    return text(middle, y, content, `is-middle ${name}`);
  });
}
