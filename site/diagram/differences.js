// What has changed since the pinned plan, as a table under the figure.

import { h } from 'preact';
import { counted } from '../ui/format.js';

/** @import { Part, ChangedValues } from './compare.js' */

const MAX_LISTED = 50;

const NO_CHANGES = 'No count differs from the pinned plan. Edit the text to compare.';

/** @param {{vertices: unknown} | Part} part */
const nameOf = (part) =>
  'vertices' in part ? 'In all' : 'from' in part ? `${part.from} → ${part.to}` : part.name;

/** @param {{changed: ReadonlyMap<{vertices: unknown} | Part, ChangedValues>, added: Part[], removed: Part[]}} props */
export function Differences({ changed, added, removed }) {
  const rows = [
    ...[...changed].flatMap(([part, values]) =>
      Object.entries(values).map((entry) => [nameOf(part), ...entry]),
    ),
    ...added.map((part) => [nameOf(part), 'from' in part ? 'edge' : 'vertex', 'added']),
    ...removed.map((part) => [nameOf(part), 'from' in part ? 'edge' : 'vertex', 'removed']),
  ];
  if (rows.length === 0) return h('p', { class: 'comparison note' }, NO_CHANGES);
  /** @param {(string | undefined)[]} cells */
  const row = ([name, what, change]) =>
    h(
      'tr',
      null,
      h('th', { scope: 'row' }, name),
      h('td', null, what),
      h('td', { class: 'is-numeric' }, change),
    );
  const body = h('tbody', null, rows.slice(0, MAX_LISTED).map(row));
  return h(
    'div',
    { class: 'comparison fig-table', tabindex: 0, role: 'group', 'aria-label': 'Changes' },
    h('table', null, h('caption', null, 'Since the pinned plan'), body),
    rows.length > MAX_LISTED &&
      h('p', { class: 'note' }, `And ${counted(rows.length - MAX_LISTED, 'more change')}.`),
  );
}
