// What has changed since the pinned plan, as a table under the figure.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { baseline, pinned } from './baseline.js';
import { compare } from './figure/compare.js';
import { counted } from './format.js';
import { plan } from './state.js';

/** @import { Part, Shifts } from './figure/compare.js' */

const MAX_LISTED = 50;

const comparison = computed(() => plan.value && compare(baseline.value, plan.value));

/** The changed values of the plan, and of each of its vertices and edges. */
export const changed = computed(() => comparison.value?.changed);

/** @param {{vertices: unknown} | Part} part */
const nameOf = (part) =>
  'vertices' in part ? 'In all' : 'from' in part ? `${part.from} → ${part.to}` : part.name;

export const Comparison = () =>
  pinned.value && baseline.value && comparison.value && h(Differences, comparison.value);

/** @param {{changed: ReadonlyMap<{vertices: unknown} | Part, Shifts>, added: Part[], removed: Part[]}} props */
export function Differences({ changed, added, removed }) {
  const rows = [
    ...[...changed].flatMap(([part, shifts]) =>
      Object.entries(shifts).map((shift) => [nameOf(part), ...shift]),
    ),
    ...added.map((part) => [nameOf(part), 'from' in part ? 'edge' : 'vertex', 'added']),
    ...removed.map((part) => [nameOf(part), 'from' in part ? 'edge' : 'vertex', 'removed']),
  ];
  if (rows.length === 0)
    return h(
      'p',
      { class: 'comparison note' },
      'No count differs from the pinned plan. Edit the text to compare.',
    );
  return h(
    'div',
    { class: 'comparison fig-table' },
    h(
      'table',
      null,
      h('caption', null, 'Since the pinned plan'),
      h(
        'tbody',
        null,
        rows
          .slice(0, MAX_LISTED)
          .map(([name, what, shift]) =>
            h(
              'tr',
              null,
              h('th', { scope: 'row' }, name),
              h('td', null, what),
              h('td', { class: 'is-numeric' }, shift),
            ),
          ),
      ),
    ),
    rows.length > MAX_LISTED &&
      h('p', { class: 'note' }, `And ${counted(rows.length - MAX_LISTED, 'more change')}.`),
  );
}
