/** @import { ComponentChild } from 'preact' */
/** @import { Plan } from './types.js' */
/** @import { Target } from './target.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { between, count } from '../format.js';
import { Table } from '../table.js';
import { isEstimated, outlook, routerOf, spelt } from './labels.js';
import { sameTarget } from './target.js';

const PAGE = 100;

/**
 * @typedef {object} TableProps
 * @property {Plan} plan
 * @property {Target | null} [selection]
 * @property {(target: Target | null) => void} [onSelect]
 * @property {(target: Target | null) => void} [onHover]
 * @property {import('./compare.js').Changed} [changed]
 * @property {(target: Target, topic: Topic) => void} [onAsk] Hears of a press on a number.
 */

/**
 * @typedef {'tasks' | 'outputs' | 'inputs' | 'connections'} Topic
 * @typedef {{title: string, numeric?: boolean, topic?: Topic}} Column One with a topic has numbers that can be asked about.
 * @typedef {{target: Target, name: string, cells: string[], shifts?: import('./compare.js').Shifts}} Row
 */

/** @type {(number: string, onClick: () => void) => ComponentChild} */
export const askButton = (number, onClick) =>
  h('button', { type: 'button', class: 'asks', title: 'Why this number?', onClick }, number);

/**
 * What the figure shows, as tables.
 * @param {TableProps} props
 */
export function FigureTable({ plan, changed, ...pointing }) {
  const noted = plan.vertices.some(({ dynamic, input }) => dynamic || input);
  return h(
    'div',
    { class: 'fig-tables' },
    h(LinkedTable, {
      ...pointing,
      caption: 'Vertices',
      columns: [
        { title: 'Vertex' },
        { title: 'Tasks', topic: 'tasks' },
        ...(noted ? [{ title: 'Notes' }] : []),
      ],
      length: plan.vertices.length,
      row: (i) => {
        const { name, parallelism, input } = plan.vertices[i];
        const doubt = isEstimated(plan.vertices[i]) && 'an estimate';
        const notes = [input && `reads ${input.name}`, doubt, outlook(plan.vertices[i])]
          .filter(Boolean)
          .join(', ');
        return {
          target: { kind: 'vertex', vertex: name },
          name,
          shifts: changed?.get(plan.vertices[i]),
          cells: [count(parallelism), ...(noted ? [notes] : [])],
        };
      },
    }),
    h(LinkedTable, {
      ...pointing,
      caption: 'Groups',
      columns: [{ title: 'Group' }, { title: 'Members' }],
      length: plan.groups.length,
      row: (i) => {
        const { name, members } = plan.groups[i];
        return { target: { kind: 'group', group: name }, name, cells: [members.join(', ')] };
      },
    }),
    h(LinkedTable, {
      ...pointing,
      caption: 'Edges',
      columns: [
        { title: 'Edge' },
        { title: 'Movement' },
        { title: 'Outputs per source', topic: 'outputs' },
        { title: 'Inputs per destination', topic: 'inputs' },
        { title: 'Connections', topic: 'connections' },
      ],
      length: plan.edges.length,
      row: (i) => {
        const edge = plan.edges[i];
        return {
          target: { kind: 'edge', edge: i },
          name: `${edge.from} → ${edge.to}${edge.group ? ` (via ${edge.group})` : ''}`,
          shifts: changed?.get(edge),
          cells: [
            routerOf(edge) || spelt(edge.movement),
            between(edge.outputs),
            between(edge.inputs),
            count(edge.connections),
          ],
        };
      },
    }),
  );
}

/**
 * A table whose rows stand for parts of the figure, and select them.
 * @param {Omit<TableProps, 'plan'> & {caption: string, columns: Column[], length: number, row: (i: number) => Row}} props
 */
export function LinkedTable({ caption, columns, length, row, selection, onSelect, onHover, onAsk }) {
  const [limit, setLimit] = useState(PAGE);
  if (length === 0) return null;
  const rows = Array.from({ length: Math.min(length, limit) }, (_, i) => row(i));

  /** @type {(row: Row) => ComponentChild[]} */
  const cellsOf = ({ target, name, cells, shifts }) => {
    const selected = sameTarget(target, selection);
    const onClick = () => onSelect?.(selected ? null : target);
    return [
      onSelect ? h('button', { type: 'button', 'aria-pressed': selected, onClick }, name) : name,
      ...cells.map((cell, i) => {
        const { topic } = columns[i + 1];
        const text = (topic && shifts?.[topic]) ?? cell;
        return topic && onAsk ? askButton(text, () => onAsk(target, topic)) : text;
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
    length > limit &&
      h(
        'button',
        { type: 'button', onClick: () => setLimit(limit + PAGE) },
        `Show more (${count(limit)} of ${count(length)})`,
      ),
  );
}
