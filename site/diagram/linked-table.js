import { h } from 'preact';
import { useState } from 'preact/hooks';
import { sameTarget } from '../state/target.js';
import { button } from '../ui/controls.js';
import { whyButton } from '../ui/facts.js';
import { count } from '../ui/format.js';
import { Table } from '../ui/table.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Target } from '../state/target.js' */
/** @import { Topic } from '../state/why.js' */
/** @import { ChangedValues } from './compare.js' */

const PAGE = 100;

/**
 * @typedef {object} Pointing
 * @property {Target | null} [selection]
 * @property {(target: Target | null) => void} [onSelect]
 * @property {(target: Target | null) => void} [onHover]
 * @property {(target: Target, topic: Topic) => void} [onWhy] Called for a press on a number.
 */

/**
 * @typedef {{title: string, numeric?: boolean, topic?: Topic}} Column With a topic, its numbers open their explanation.
 * @typedef {{target: Target, name: string, cells: string[], changes?: ChangedValues}} Row
 */

/**
 * A table in which each row selects a part of the figure.
 * @param {Pointing & {caption: string, columns: Column[], length: number, row: (i: number) => Row}} props
 */
export function LinkedTable({ caption, columns, length, row, selection, onSelect, onHover, onWhy }) {
  const [limit, setLimit] = useState(PAGE);
  if (length === 0) return null;
  const rows = Array.from({ length: Math.min(length, limit) }, (_, i) => row(i));

  /** @type {(row: Row) => ComponentChild[]} */
  const cellsOf = ({ target, name, cells, changes }) => {
    const selected = sameTarget(target, selection);
    const onClick = () => onSelect?.(selected ? null : target);
    return [
      onSelect ? button(name, onClick, { 'aria-pressed': selected }) : name,
      ...cells.map((cell, i) => {
        const { topic } = columns[i + 1];
        const text = (topic && changes?.[topic]) ?? cell;
        return topic && onWhy ? whyButton(text, () => onWhy(target, topic)) : text;
      }),
    ];
  };

  return h(
    Table,
    {
      caption,
      columns: columns.map(({ title, numeric, topic }) => ({ title, numeric: numeric || Boolean(topic) })),
      rows: rows.map(cellsOf),
      rowProps: (i) => ({
        onPointerEnter: () => onHover?.(rows[i].target),
        onPointerLeave: () => onHover?.(null),
      }),
      hasButtons: Boolean(onSelect),
    },
    length > limit && button(`Show more (${count(limit)} of ${count(length)})`, () => setLimit(limit + PAGE)),
  );
}
