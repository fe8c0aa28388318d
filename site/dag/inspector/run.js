// The results of the run: for the whole DAG, or for the selected edge, vertex or task.

import { h } from 'preact';
import { playhead, seek } from '../../state/replay.js';
import { button } from '../../ui/controls.js';
import { Fact, Part } from '../../ui/facts.js';
import { count, counted, seconds } from '../../ui/format.js';
import { Table } from '../../ui/table.js';
import { plan, reconfigurations } from '../state.js';
import { describe, taskName } from '../timeline/attempt.js';
import { NodeFaults, TaskFaults } from '../timeline/faults.js';
import { selectedAttempts } from '../timeline/replay.js';
import { link, useTasks } from '../timeline/table.js';
import { taskOf } from '../timeline/track.js';
import { Output, TaskRecords } from './records.js';

/** @import { Run, Volume } from '../../../build/engine.js' */
/** @import { DagRun } from '../state.js' */

/** The maximum length of a list that has no pager. */
const MAX_ROWS = 100;

/** @param {Volume | undefined} volume */
const bytesOf = (volume) => volume?.bytes ?? 0;

/** @param {Volume | undefined} volume */
const amount = (volume) =>
  (volume?.records ? `${counted(volume.records, 'record')}, ` : '') + counted(bytesOf(volume), 'byte');

/** @param {number} ratio It is 0 if nothing moved. */
const times = (ratio) => (ratio > 0 ? `${count(ratio)}×` : '–');

/** @param {{read?: Volume, written?: Volume}} props */
const Volumes = ({ read, written }) => [
  h(Fact, { name: 'Read', value: amount(read) }),
  h(Fact, { name: 'Written', value: amount(written) }),
];

/** @param {{edges: Run['edges']}} props */
function EdgeCounters({ edges }) {
  if (edges.every(({ read }) => read.bytes === 0)) {
    return h(
      'p',
      { class: 'note' },
      'No edge carried a byte. Give a vertex ',
      h('code', null, 'outputBytes'),
      ' or records to see skew and amplification.',
    );
  }
  /** @type {(e: Run['edges'][number], edge: number) => import('preact').ComponentChild} */
  const item = (e, edge) =>
    h(
      'li',
      null,
      link(`${e.from} → ${e.to}`, { kind: 'edge', edge }),
      h('div', null, `${counted(e.read.bytes, 'byte')} read`),
      e.skew > 0 && h('div', null, `Skew ${times(e.skew)}, amplification ${times(e.amplification)}`),
    );
  return [
    h('ul', { class: 'edge-counters', 'aria-label': 'By edge' }, edges.slice(0, MAX_ROWS).map(item)),
    edges.length > MAX_ROWS && h('p', { class: 'note' }, `These are the first ${MAX_ROWS} edges.`),
  ];
}

/** @param {{run: DagRun}} props */
export function WholeRun({ run: { result, source } }) {
  const { outputs = [], edges, criticalPath } = result;
  return [
    edges.length > 0 && h(Part, { kind: 'Counters', title: 'of the run' }, h(EdgeCounters, { edges })),
    outputs.map((page) => h(Output, { key: page.name, page, source })),
    criticalPath.length > 0 &&
      h(
        Part,
        { kind: 'Critical path', title: 'of the run' },
        h(Table, {
          dense: true,
          caption: 'Each task waited for the one before it',
          columns: ['Task', 'Works from', 'Until'],
          rows: criticalPath.map((a) => [link(taskName(a), taskOf(a)), seconds(a.ready), seconds(a.ended)]),
        }),
      ),
  ];
}

/** @param {{outcome: Run['edges'][number]}} props */
export function EdgeRun({ outcome }) {
  const { to, skew, heaviest, amplification } = outcome;
  return h(
    Part,
    { kind: 'Counters', title: 'of the run' },
    h(Volumes, outcome),
    h(Fact, { name: 'Amplification', value: times(amplification) }),
    h(Fact, { name: 'Skew', value: times(skew) }),
    skew > 0 &&
      h(
        'p',
        { class: 'note' },
        `Amplification is the bytes read divided by the bytes written. Skew is the bytes read by the largest task, ${to}.${heaviest}, divided by the mean.`,
      ),
  );
}

/** @param {{run: DagRun, outcome: Run['vertices'][number]}} props */
export function VertexRun({ run, outcome }) {
  const { attempts, pager } = useTasks(run.source, outcome);
  const tasks = [...new Map(attempts.map((a) => [a.task, a])).values()];
  const maxRead = Math.max(1, ...tasks.map(({ read }) => Number(bytesOf(read))));
  const unit = plan.value?.records ? 'records' : 'bytes';
  return h(
    Part,
    { kind: 'Counters', title: 'of the run' },
    h(Fact, { name: 'State', value: outcome.state }),
    outcome.completed < outcome.parallelism &&
      h(Fact, { name: 'Tasks done', value: `${count(outcome.completed)} of ${count(outcome.parallelism)}` }),
    outcome.failedAttempts > 0 && h(Fact, { name: 'Failed attempts', value: count(outcome.failedAttempts) }),
    outcome.killedAttempts > 0 && h(Fact, { name: 'Killed attempts', value: count(outcome.killedAttempts) }),
    h(Volumes, outcome),
    h(Table, {
      dense: true,
      caption: `By task, in ${unit}`,
      columns: ['Task', 'Read', 'Written'],
      rows: tasks.map((a) => [
        link(taskName(a), taskOf(a)),
        h(
          'span',
          { class: 'load', style: { '--share': Number(bytesOf(a.read)) / maxRead } },
          count(a.read?.[unit] ?? 0),
        ),
        count(a.written?.[unit] ?? 0),
      ]),
    }),
    pager,
  );
}

/** @param {{run: DagRun, vertex: string, task: number}} props */
export function TaskRun({ run, vertex, task }) {
  const reconfiguration = reconfigurations.value.findLast((event) => event.vertex === vertex);
  if (reconfiguration && reconfiguration.time > playhead.value) {
    const onClick = () => seek(reconfiguration.time);
    return h(
      Part,
      { kind: 'Attempts', title: 'in the run' },
      h('p', null, `${vertex} is reconfigured before any of its tasks runs.`),
      h('div', { class: 'actions' }, button(`Go to ${seconds(reconfiguration.time)}`, onClick)),
    );
  }
  const attempts = selectedAttempts.value;
  const last = attempts.at(-1);
  const hasConsumers = run.result.edges.some(({ from }) => from === vertex);
  return [
    plan.value?.records &&
      h(
        Part,
        { kind: 'Records', title: 'in the run' },
        h(TaskRecords, { key: `${vertex}.${task}`, run, vertex, task }),
      ),
    last &&
      h(
        Part,
        { kind: 'Attempts', title: 'in the run' },
        h(
          'ol',
          { class: 'steps' },
          attempts.map((attempt) => h('li', null, describe(attempt))),
        ),
        h(Volumes, last),
        h(TaskFaults, { vertex, task, attempts, hasConsumers }),
        last.node && h(NodeFaults, { node: last.node }),
      ),
  ];
}
