// The timeline as a table of attempts, and the paging of a vertex's tasks.

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { playhead } from '../../state/replay.js';
import { counted, seconds } from '../../ui/format.js';
import { Pager } from '../../ui/pager.js';
import { Table } from '../../ui/table.js';
import { PHASE_NAMES, stageAt, stateName, taskName, waitedFor } from './attempt.js';
import { status } from './replay.js';
import { linkedTo, taskOf } from './track.js';

/** @import { Attempt, Run } from '../../../build/engine.js' */

const PAGE = 16;

const COLUMNS = [
  'Task',
  'Attempt',
  'State',
  'Container',
  'Scheduled',
  'Launched',
  'Ready',
  'Ended',
  'Waited for',
  'Cause',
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
 * @param {{task?: number} | null} [wanted] Turns to the page of this task, whenever the object changes.
 */
export function useTasks(source, { name, parallelism: total }, wanted) {
  const wantedPage = Math.floor((wanted?.task ?? 0) / PAGE) * PAGE;
  const [page, onMove] = useState(wantedPage);
  useEffect(() => {
    if (wanted) onMove(wantedPage);
  }, [wanted]);
  const first = page < total ? page : 0;
  const question = { vertex: name, tasks: { first, count: PAGE } };
  const { result, error } = useAnswer('trace', source, question, LONG_TIME_LIMIT);
  return {
    attempts: result?.attempts.toSorted((a, b) => a.task - b.task) ?? [],
    pager: [
      error && h('p', { class: 'note' }, error.message),
      h(Pager, { nouns: 'tasks', first, size: PAGE, total, onMove }),
    ],
  };
}

/** The cells of an attempt, with only what has happened by a time. @type {(attempt: Attempt, now: number) => import('preact').ComponentChild[]} */
function cells(attempt, now) {
  const { container, node, scheduled, launched, ready, ended, explanation, rerunCause, history } = attempt;
  const stage = stageAt(attempt, now) ?? history[0];
  const why = explanation && stage === history.at(-1) ? `At ${seconds(stage.time)}: ${explanation}` : null;
  return [
    link(taskName(attempt), taskOf(attempt)),
    attempt.attempt,
    PHASE_NAMES[stage.phase],
    launched <= now && [container, node].filter(Boolean).join(' on '),
    ...[scheduled, launched, ready, ended].map((time) => time <= now && seconds(time)),
    waitedFor(attempt, now),
    why ?? (rerunCause && `A rerun, because ${rerunCause.text}.`),
  ];
}

/** @param {{source: {text: string}, vertex: Run['vertices'][number], index: number}} props */
export function AttemptTable({ source, vertex, index }) {
  const { attempts, pager } = useTasks(source, vertex);
  const [now, current] = [playhead.value, status.value?.vertices[index]];
  const caption = current
    ? `${vertex.name}: ${counted(current.parallelism, 'task')}, ${stateName(current.state)}`
    : vertex.name;
  const rows = attempts.filter(({ scheduled }) => scheduled <= now).map((attempt) => cells(attempt, now));
  return [
    rows.length > 0
      ? h(Table, { dense: true, caption, columns: COLUMNS, rows })
      : h('p', { class: 'no-attempts' }, `${caption}. No attempt by ${seconds(now)}.`),
    pager,
  ];
}
