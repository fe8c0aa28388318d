// A window of a root input: its splits as ticks on a byte ruler, bracketed into groups.

import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { useAnswer } from '../../engine/use-answer.js';
import { point, select } from '../../state/selection.js';
import { button } from '../../ui/controls.js';
import { count, counted, place } from '../../ui/format.js';
import { Table } from '../../ui/table.js';

/** @import { GroupedSplit } from '../../../build/engine.js' */

/** @typedef {{groups: GroupedSplit[], vertex: string}} Shown */

const GROUPS = 8;
const SPLITS_OF_A_GROUP = 64;

/** @param {Shown} props */
function Ruler({ groups, vertex }) {
  const last = groups[groups.length - 1];
  const [start, end] = [groups[0].offset, BigInt(last.offset) + BigInt(last.bytes)];
  const length = Number(end - BigInt(start)) || 1;
  const percent = (/** @type {number} */ bytes) => `${(100 * bytes) / length}%`;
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
            style: { width: percent(Number(bytes)) },
            onPointerEnter: () => point({ kind: 'task', vertex, task: index }),
            onPointerLeave: () => point(null),
          },
          h(
            'div',
            { class: splits.length < rawSplits ? 'splits-ticks is-cut' : 'splits-ticks' },
            splits.map((split) =>
              h('i', { style: { width: `${(100 * Number(split.length)) / (Number(bytes) || 1)}%` } }),
            ),
          ),
          h('div', { class: 'splits-bracket' }),
          h('span', null, index),
        ),
      ),
    ),
  );
}

/** @param {Shown & {areTasks: boolean}} props */
function Groups({ groups, vertex, areTasks }) {
  /** @param {number} task */
  const link = (task) => button(task, () => select({ kind: 'task', vertex, task }));
  return h(Table, {
    label: 'Grouped splits',
    columns: ['Group', { title: 'Splits', numeric: true }, { title: 'Bytes', numeric: true }, 'Hint'],
    rows: groups.map(({ index, rawSplits, bytes, hint }) => [
      areTasks ? link(index) : index,
      count(rawSplits),
      count(bytes),
      place(hint),
    ]),
  });
}

/** @param {{source: {text: string}, vertex: string, total: number, areTasks: boolean}} props */
export function Splits({ source, vertex, total, areTasks }) {
  const [wanted, turnTo] = useState(0);
  const first = wanted < total ? wanted : 0;
  const { result, error } = useAnswer('splits', source, {
    vertex,
    groups: { first, count: GROUPS },
    each: SPLITS_OF_A_GROUP,
  });
  if (error) return h('p', { class: 'note' }, error.message);
  const groups = result?.groups ?? [];
  if (groups.length === 0) return null;
  /** @type {(label: string, to: number) => import('preact').VNode} */
  const turn = (label, to) =>
    button(label, () => turnTo(to), { class: 'quiet', disabled: to < 0 || to >= total });
  return h(
    Fragment,
    null,
    h(Ruler, { groups, vertex }),
    h('p', { class: 'note' }, 'A tick starts a split, and a bracket holds a group.'),
    h(Groups, { groups, vertex, areTasks }),
    total > GROUPS &&
      h(
        'p',
        { class: 'splits-pages note' },
        turn('Earlier', first - GROUPS),
        `${count(groups.length)} of ${counted(total, 'group')}`,
        turn('Later', first + GROUPS),
      ),
  );
}
