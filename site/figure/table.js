/** @import { ComponentChild } from 'preact' */
/** @import { Plan } from './types.js' */
/** @import { Target } from './target.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { between, count } from '../format.js';
import { outlook, routerOf, spelt } from './labels.js';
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

/**
 * What the figure shows, as tables.
 * @param {TableProps} props
 */
export function FigureTable({ plan, changed, ...pointing }) {
  const noted = plan.vertices.some(({ dynamic, input }) => dynamic || input);
  return h(
    'div',
    { class: 'fig-tables' },
    h(Table, {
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
        const notes = [input && `reads ${input.name}`, outlook(plan.vertices[i])].filter(Boolean).join(', ');
        return {
          target: { kind: 'vertex', vertex: name },
          name,
          shifts: changed?.get(plan.vertices[i]),
          cells: [count(parallelism), ...(noted ? [notes] : [])],
        };
      },
    }),
    h(Table, {
      ...pointing,
      caption: 'Groups',
      columns: [{ title: 'Group' }, { title: 'Members' }],
      length: plan.groups.length,
      row: (i) => {
        const { name, members } = plan.groups[i];
        return { target: { kind: 'group', group: name }, name, cells: [members.join(', ')] };
      },
    }),
    h(Table, {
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

/** @param {Omit<TableProps, 'plan'> & {caption: string, columns: Column[], length: number, row: (i: number) => Row}} props */
export function Table({ caption, columns, length, row, selection, onSelect, onHover, onAsk }) {
  const [limit, setLimit] = useState(PAGE);
  if (length === 0) return null;
  /** @param {number} column */
  const align = (column) => (columns[column].topic || columns[column].numeric ? 'is-numeric' : undefined);

  /** @type {(row: Row) => ComponentChild} */
  const drawRow = ({ target, name, cells, shifts }) => {
    const selected = sameTarget(target, selection);
    const onClick = () => onSelect?.(selected ? null : target);
    return h(
      'tr',
      { onPointerEnter: () => onHover?.(target), onPointerLeave: () => onHover?.(null) },
      h(
        'th',
        { scope: 'row' },
        onSelect ? h('button', { type: 'button', 'aria-pressed': selected, onClick }, name) : name,
      ),
      cells.map((cell, i) => {
        const { topic } = columns[i + 1];
        const text = (topic && shifts?.[topic]) ?? cell;
        const ask = topic &&
          onAsk && {
            type: /** @type {const} */ ('button'),
            class: 'asks',
            title: 'Why this number?',
            onClick: () => onAsk(target, topic),
          };
        return h('td', { class: align(i + 1) }, ask ? h('button', ask, text) : text);
      }),
    );
  };

  return h(
    'div',
    { class: 'fig-table', role: 'group', 'aria-label': caption, tabindex: onSelect ? undefined : 0 },
    h(
      'table',
      null,
      h('caption', null, caption),
      h(
        'thead',
        null,
        h(
          'tr',
          null,
          columns.map(({ title }, i) => h('th', { scope: 'col', class: align(i) }, title)),
        ),
      ),
      h(
        'tbody',
        null,
        Array.from({ length: Math.min(length, limit) }, (_, i) => drawRow(row(i))),
      ),
    ),
    length > limit &&
      h(
        'button',
        { type: 'button', onClick: () => setLimit(limit + PAGE) },
        `Show more (${count(limit)} of ${count(length)})`,
      ),
  );
}
