// The timeline as a table of attempts, and the paging of a vertex's tasks.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { counted, seconds } from '../../ui/format.js';
import { Pager } from '../../ui/pager.js';
import { Table } from '../../ui/table.js';
import { taskName } from './attempt.js';
import { linkedTo, taskOf } from './track.js';

/** @import { Run } from '../../../build/engine.js' */

const COLUMNS = [
  'Task',
  'Attempt',
  'Container',
  'Scheduled',
  'Launched',
  'Ready',
  'Ended',
  'Waited for',
  'Outcome',
];

/**
 * A button that selects a target.
 * @param {string} name
 * @param {import('../../state/target.js').Target} target
 */
export const link = (name, target) => h('button', { type: 'button', ...linkedTo(target) }, name);

/**
 * Returns the attempts of one page of a vertex's tasks, sorted by task, and the pager.
 * @param {{text: string}} source
 * @param {Run['vertices'][number]} vertex
 */
export function useTasks(source, { name, parallelism: total }, size = 16) {
  const [wanted, onMove] = useState(0);
  const first = wanted < total ? wanted : 0;
  const question = { vertex: name, tasks: { first, count: size } };
  const { result, error } = useAnswer('trace', source, question, LONG_TIME_LIMIT);
  return {
    attempts: result?.attempts.toSorted((a, b) => a.task - b.task) ?? [],
    pager: [
      error && h('p', { class: 'note' }, error.message),
      h(Pager, { nouns: 'tasks', first, size, total, onMove }),
    ],
  };
}

/** @param {{source: {text: string}, vertex: Run['vertices'][number]}} props */
export function AttemptTable({ source, vertex }) {
  const { attempts, pager } = useTasks(source, vertex);
  return [
    h(Table, {
      dense: true,
      caption: `${vertex.name}: ${counted(vertex.parallelism, 'task')}, ${vertex.state}`,
      columns: COLUMNS,
      rows: attempts.map((a) => [
        link(taskName(a), taskOf(a)),
        a.attempt,
        [a.container, a.node].filter(Boolean).join(' on '),
        ...[a.scheduled, a.launched, a.ready, a.ended].map(seconds),
        a.waitedFor,
        [a.state, a.cause].filter(Boolean).join(': '),
      ]),
    }),
    pager,
  ];
}
