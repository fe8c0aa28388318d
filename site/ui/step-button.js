// The buttons that step through a replay or a list.

import { h } from 'preact';
import { button } from './controls.js';

/** @param {string} d A path in a box of 14 × 14. */
export const icon = (d) => h('svg', { viewBox: '0 0 14 14', 'aria-hidden': true }, h('path', { d }));

/**
 * At the end of its range the button is not `disabled`, because it would lose the keyboard's focus.
 * @param {string} label
 * @param {import('preact').ComponentChildren} sign
 * @param {() => void} onClick
 * @param {boolean} atEnd
 * @param {object} [attributes]
 */
export const stepButton = (label, sign, onClick, atEnd, attributes) =>
  button(sign, () => atEnd || onClick(), {
    'aria-label': label,
    title: label,
    'aria-disabled': atEnd,
    ...attributes,
  });
