// One page of a root input's grouped splits: splits are ticks on a byte ruler, and groups are brackets.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { useAnswer } from '../../engine/use-answer.js';
import { point, select } from '../../state/selection.js';
import { button } from '../../ui/controls.js';
import { count, counted, place } from '../../ui/format.js';
import { Table } from '../../ui/table.js';

/** @import { GroupedSplit } from '../../../build/engine.js' */

const GROUPS = 8;
const MAX_SPLITS_PER_GROUP = 64;

/** @param {{groups: GroupedSplit[], vertex: string}} props */
function Ruler({ groups, vertex }) {
  const last = groups[groups.length - 1];
  const [start, end] = [groups[0].offset, BigInt(last.offset) + BigInt(last.bytes)];
  const length = end - BigInt(start);
  /** @type {(part: number | bigint, whole: number | bigint) => {width: string}} */
  const share = (part, whole) => ({ width: `${(100 * Number(part)) / (Number(whole) || 1)}%` });
  return h(
    'div',
    {
      class: 'splits-ruler',
      role: 'img',
      'aria-label': `The splits of groups ${groups[0].index} to ${last.index} on a ruler of bytes`,
    },
    h('div', { class: 'splits-ends' }, h('span', null, count(start)), h('span', null, `${count(end)} B`)),
    h(
      'div',
      { class: 'splits-groups' },
      groups.map(({ index, bytes, splits, rawSplits }) =>
        h(
          'div',
          {
            class: 'splits-group',
            style: share(bytes, length),
            onPointerEnter: () => point({ kind: 'task', vertex, task: index }),
            onPointerLeave: () => point(null),
          },
          h(
            'div',
            { class: splits.length < rawSplits ? 'splits-ticks is-cut' : 'splits-ticks' },
            splits.map((split) => h('i', { style: share(split.length, bytes) })),
          ),
          h('div', { class: 'splits-bracket' }),
          h('span', null, index),
        ),
      ),
    ),
  );
}

/** @param {{source: {text: string}, vertex: string, total: number, areTasks: boolean}} props */
export function Splits({ source, vertex, total, areTasks }) {
  const [wanted, moveTo] = useState(0);
  const first = wanted < total ? wanted : 0;
  const question = { vertex, groups: { first, count: GROUPS }, each: MAX_SPLITS_PER_GROUP };
  const { result, error } = useAnswer('splits', source, question);
  if (error) return h('p', { class: 'note' }, error.message);
  const groups = result?.groups ?? [];
  if (groups.length === 0) return null;
  /** @type {(label: string, to: number) => import('preact').VNode} */
  const pageButton = (label, to) =>
    button(label, () => moveTo(to), { class: 'quiet', disabled: to < 0 || to >= total });
  return [
    h(Ruler, { groups, vertex }),
    h('p', { class: 'note' }, 'Each tick starts a split, and each bracket spans a group.'),
    h(Table, {
      label: 'Grouped splits',
      columns: ['Group', { title: 'Splits', numeric: true }, { title: 'Bytes', numeric: true }, 'Hint'],
      rows: groups.map(({ index, rawSplits, bytes, hint }) => [
        areTasks ? button(index, () => select({ kind: 'task', vertex, task: index })) : index,
        count(rawSplits),
        count(bytes),
        place(hint),
      ]),
    }),
    total > GROUPS &&
      h(
        'p',
        { class: 'splits-pages note' },
        pageButton('Earlier', first - GROUPS),
        `${count(groups.length)} of ${counted(total, 'group')}`,
        pageButton('Later', first + GROUPS),
      ),
  ];
}
