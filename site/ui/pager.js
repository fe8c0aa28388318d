// Pages through a list that is too long to show at once.

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { button } from './controls.js';
import { count } from './format.js';

/**
 * @typedef {object} PagerProps
 * @property {string} nouns What the items are called, in the plural.
 * @property {number} first
 * @property {number} size
 * @property {number} total
 * @property {number} [base] The number of the list's first item.
 * @property {(first: number) => void} onMove
 */

/** @param {PagerProps} props */
export function Pager({ nouns, first, size, total, base = 0, onMove }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  // The field is written only when the page changes, so that a render never overwrites what is being typed.
  useLayoutEffect(() => {
    if (field.current) field.current.valueAsNumber = base + first;
  }, [base, first, total]);
  if (total <= size) return null;
  /** @param {number} to */
  const move = (to) => onMove(Math.max(0, Math.min(to, total - 1)));
  /** @type {(label: string, sign: string, by: number, disabled: boolean) => import('preact').ComponentChild} */
  const pageButton = (label, sign, by, disabled) =>
    button(sign, () => move(first + by), { 'aria-label': `${label} ${nouns}`, disabled });
  const onChange = () => move(Math.trunc(Number(field.current?.valueAsNumber) - base) || 0);
  return h(
    'div',
    { class: 'pager' },
    pageButton('Earlier', '‹', -size, first === 0),
    h(
      'label',
      null,
      `${count(total)} ${nouns}, from `,
      h('input', { type: 'number', min: base, max: base + total - 1, ref: field, onChange }),
    ),
    pageButton('Later', '›', size, first + size >= total),
  );
}
