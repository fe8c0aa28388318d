// Tables of the run, and the one that stands for the lanes.

import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { LONG_TIME_LIMIT } from '../engine/engine.js';
import { useAnswer } from '../engine/use-answer.js';
import { counted, seconds } from '../format.js';
import { taskName } from './attempt.js';
import { Pager } from './pager.js';
import { linkedTo, taskOf } from './track.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Run } from '../../build/engine.js' */

const ROWS = 16;

/**
 * A table that scrolls sideways on its own. Each row's first cell is its heading.
 * @param {{caption: string, columns: string[], rows: ComponentChild[][]}} props
 */
export const Table = ({ caption, columns, rows }) =>
  h(
    'div',
    { class: 'fig-table run-table', role: 'group', 'aria-label': caption, tabIndex: 0 },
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
          columns.map((name) => h('th', { scope: 'col' }, name)),
        ),
      ),
      h(
        'tbody',
        null,
        rows.map(([head, ...cells]) =>
          h(
            'tr',
            null,
            h('th', { scope: 'row' }, head),
            cells.map((cell) => h('td', null, cell)),
          ),
        ),
      ),
    ),
  );

/**
 * A name that selects what it stands for.
 * @param {string} name
 * @param {import('../figure/target.js').Target} target
 */
export const link = (name, target) => h('button', { type: 'button', ...linkedTo(target) }, name);

/**
 * The attempts of a window of a vertex's tasks, by task, and the pager that moves the window.
 * @param {{text: string}} source
 * @param {Run['vertices'][number]} vertex
 */
export function useTasks(source, { name, parallelism: total }) {
  const [wanted, onMove] = useState(0);
  const first = wanted < total ? wanted : 0;
  const { result, error } = useAnswer(
    'trace',
    source,
    { vertex: name, tasks: { first, count: ROWS } },
    LONG_TIME_LIMIT,
  );
  return {
    attempts: result?.attempts.toSorted((a, b) => a.task - b.task) ?? [],
    pager: error
      ? h('p', { class: 'note' }, error.message)
      : h(Pager, { nouns: 'tasks', first, size: ROWS, total, onMove }),
  };
}

/** @param {{source: {text: string}, vertex: Run['vertices'][number]}} props */
export function AttemptTable({ source, vertex }) {
  const { attempts, pager } = useTasks(source, vertex);
  return h(
    Fragment,
    null,
    h(Table, {
      caption: `${vertex.name}: ${counted(vertex.parallelism, 'task')}`,
      columns: [
        'Task',
        'Attempt',
        'Container',
        'Scheduled',
        'Launched',
        'Ready',
        'Ended',
        'Waited for',
        'Outcome',
      ],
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
  );
}
