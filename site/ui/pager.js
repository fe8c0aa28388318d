// Moves a window along a list that is too long to show.

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { button } from './controls.js';
import { count } from './format.js';

/**
 * @typedef {object} PagerProps
 * @property {string} nouns What the list holds.
 * @property {number} first
 * @property {number} size
 * @property {number} total
 * @property {number} [base] The number of the list's first member.
 * @property {(first: number) => void} onMove
 */

/** @param {PagerProps} props */
export function Pager({ nouns, first, size, total, base = 0, onMove }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  // Only a move writes to the field, so that a redraw never takes away what is being typed.
  useLayoutEffect(() => {
    if (field.current) field.current.valueAsNumber = base + first;
  }, [base, first, total]);
  if (total <= size) return null;
  /** @param {number} to */
  const move = (to) => onMove(Math.max(0, Math.min(to, total - 1)));
  /** @type {(label: string, sign: string, by: number, disabled: boolean) => import('preact').ComponentChild} */
  const turn = (label, sign, by, disabled) =>
    button(sign, () => move(first + by), { 'aria-label': `${label} ${nouns}`, disabled });
  /** @param {Event} event */
  const onChange = ({ currentTarget }) =>
    move(Math.trunc(/** @type {HTMLInputElement} */ (currentTarget).valueAsNumber - base) || 0);
  return h(
    'div',
    { class: 'pager' },
    turn('Earlier', '‹', -size, first === 0),
    h(
      'label',
      null,
      `${count(total)} ${nouns}, from `,
      h('input', { type: 'number', min: base, max: base + total - 1, ref: field, onChange }),
    ),
    turn('Later', '›', size, first + size >= total),
  );
}
