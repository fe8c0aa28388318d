// A part of the split view, with a heading that pages through its list.

import { h } from 'preact';
import { valueIn } from '../../ui/controls.js';
import { count } from '../../ui/format.js';
import { stepButton } from '../../ui/step-button.js';

/** @import { ComponentChildren } from 'preact' */

/**
 * The part of a list that is in view. Items that have numbers of their own start at `base`.
 * @typedef {{nouns: string, first: number, size: number, total: number, base?: number, onMove: (item: number) => void}} Page
 */

/** @param {Page} props */
export function Pages({ nouns, first, size, total, base, onMove }) {
  if (total <= size) return null;
  const [page, pages] = [Math.ceil((first - (base ?? 0)) / size), Math.ceil(total / size)];
  /** @param {number} to */
  const move = (to) => onMove((base ?? 0) + to * size);
  const from = base === undefined ? first + 1 : first;
  const range = `${count(from)}${size > 1 ? `–${count(from + size - 1)}` : ''} of ${count(total)}`;
  return h(
    'div',
    { class: 'splits-pages' },
    h('span', { class: 'note' }, range),
    stepButton(`Earlier ${nouns}`, '‹', () => move(page - 1), page === 0),
    h('input', {
      type: 'range',
      max: pages - 1,
      value: page,
      'aria-label': `Page of ${nouns}`,
      'aria-valuetext': range,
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
