// A table that scrolls sideways on its own. Each row's first cell is its heading.

/** @import { ComponentChild } from 'preact' */
import { h } from 'preact';

/**
 * @typedef {object} TableProps
 * @property {string} [caption]
 * @property {string} [label] Its name, if it has no caption.
 * @property {(string | {title: string, numeric?: boolean})[]} columns
 * @property {ComponentChild[][]} rows
 * @property {(row: number) => object} [rowProps]
 * @property {boolean} [dense]
 * @property {boolean} [hasButtons] If so, tabbing to the buttons scrolls it, and it is not a tab stop itself.
 * @property {import('preact').ComponentChildren} [children] Shown after the table.
 */

/** @param {TableProps} props */
export function Table({ caption, label = caption, columns, rows, rowProps, dense, hasButtons, children }) {
  const heads = columns.map((column) => (typeof column === 'string' ? { title: column } : column));
  /** @param {number} column */
  const align = (column) => (heads[column]?.numeric ? 'is-numeric' : undefined);
  const head = heads.map(({ title }, i) => h('th', { scope: 'col', class: align(i) }, title));
  const body = rows.map(([name, ...cells], row) =>
    h(
      'tr',
      rowProps?.(row) ?? null,
      h('th', { scope: 'row' }, name),
      cells.map((cell, i) => h('td', { class: align(i + 1) }, cell)),
    ),
  );
  return h(
    'div',
    {
      class: dense ? 'fig-table run-table' : 'fig-table',
      role: 'group',
      'aria-label': label,
      tabindex: hasButtons ? undefined : 0,
    },
    h(
      'table',
      null,
      caption && h('caption', null, caption),
      h('thead', null, h('tr', null, head)),
      h('tbody', null, body),
    ),
    children,
  );
}
