// A part of the split view, with a heading that pages through its list.

import { h } from 'preact';
import { button, valueIn } from '../../ui/controls.js';
import { count } from '../../ui/format.js';

/** @import { ComponentChildren } from 'preact' */

/**
 * The part of a list that is in view. The list's items are numbered from `base`.
 * @typedef {{nouns: string, first: number, size: number, total: number, base?: number, onMove: (item: number) => void}} Page
 */

/** A button that keeps the focus when it has nothing more to do. @type {(label: string, sign: ComponentChildren, onClick: () => void, atEnd: boolean) => ComponentChildren} */
export const stepButton = (label, sign, onClick, atEnd) =>
  button(sign, () => atEnd || onClick(), { 'aria-label': label, title: label, 'aria-disabled': atEnd });

/** @param {Page} props */
export function Pages({ nouns, first, size, total, base = 0, onMove }) {
  if (total <= size) return null;
  const [page, pages] = [Math.ceil((first - base) / size), Math.ceil(total / size)];
  /** @param {number} to */
  const move = (to) => onMove(base + to * size);
  const range = size === 1 ? count(first + 1) : `${count(first)}–${count(first + size - 1)}`;
  return h(
    'div',
    { class: 'splits-pages' },
    h('span', { class: 'note' }, size === 1 ? `${range} of ${count(total)}` : `${nouns} ${range}`),
    stepButton(`Earlier ${nouns}`, '‹', () => move(page - 1), page === 0),
    h('input', {
      type: 'range',
      max: pages - 1,
      value: page,
      'aria-label': `Page of ${nouns}`,
      'aria-valuetext': `${range} of ${count(total)}`,
      onInput: (/** @type {Event} */ event) => move(Number(valueIn(event))),
    }),
    stepButton(`Later ${nouns}`, '›', () => move(page + 1), page === pages - 1),
  );
}

/** @param {{title: string, summary: string, page?: Page, aside?: ComponentChildren, children?: ComponentChildren}} props */
export const Section = ({ title, summary, page, aside, children }) =>
  h(
    'div',
    { class: 'splits-section', role: 'group', 'aria-label': title },
    h(
      'div',
      { class: 'splits-heading' },
      h('p', null, h('span', { class: 'label' }, title), ' ', summary),
      aside,
      page && h(Pages, page),
    ),
    children,
  );
