// What has changed since the pinned plan, as a table under the figure.

import { h } from 'preact';
import { counted } from '../ui/format.js';

/** @import { Part, Shifts } from './compare.js' */

const MAX_LISTED = 50;

/** @param {{vertices: unknown} | Part} part */
const nameOf = (part) =>
  'vertices' in part ? 'In all' : 'from' in part ? `${part.from} → ${part.to}` : part.name;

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
