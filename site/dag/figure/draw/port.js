// The label that numbers a task's physical input or output.

import { h } from 'preact';
import { drawText } from '../../../diagram/marks.js';
import { widthOf } from '../../../diagram/text.js';

export const PORT_SIZE = 16;

/** @param {string} text */
export const portWidth = (text) => Math.max(PORT_SIZE, widthOf([text]) + 4);

/**
 * An input is round, and an output square.
 * @param {'input' | 'output'} kind
 * @param {string} text
 * @param {{x: number, y: number}} centre
 */
export function drawPort(kind, text, { x, y }) {
  const width = portWidth(text);
  const half = PORT_SIZE / 2;
  return h(
    'g',
    { class: `fig-port is-${kind}` },
    h('rect', { x: x - width / 2, y: y - half, width, height: PORT_SIZE, rx: kind === 'input' ? half : 0 }),
    drawText(text, { x, y }, 'fig-index'),
  );
}
