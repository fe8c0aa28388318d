// Records as tables: a run's outputs, what one task read and wrote, and the path of one record.

import { effect } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call, LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { download } from '../../state/download.js';
import { notify, reportEngineError } from '../../state/notices.js';
import { seek } from '../../state/replay.js';
import { selection } from '../../state/selection.js';
import { button } from '../../ui/controls.js';
import { Part } from '../../ui/facts.js';
import { count, counted } from '../../ui/format.js';
import { Pager } from '../../ui/pager.js';
import { Table } from '../../ui/table.js';
import { currentRun } from '../state.js';
import { trail } from '../timeline/replay.js';

/** @import { Operations, Page } from '../../../build/engine.js' */
/** @import { DagRun } from '../state.js' */

const ROWS = 10;
const SLOW = { timeLimit: LONG_TIME_LIMIT };

/** @param {{page: Page, caption?: string, onFollow?: (record: number) => void}} props */
function Records({ page: { columns, rows, first, total }, caption = '', onFollow }) {
  /** @param {number} record */
  const number = (record) =>
    onFollow ? button(record, () => onFollow(record), { 'aria-label': `Follow record ${record}` }) : record;
  return h(Table, {
    dense: true,
    caption:
      caption || rows.length === total
        ? `${caption}${counted(total, 'record')}`
        : `Records ${count(first)} to ${count(first + rows.length - 1)}`,
    columns: ['No.', ...columns.map((name) => name || '(no name)')],
    rows: rows.map((cells, i) => [number(first + i), ...cells]),
  });
}

// The notice's button saves the output of one run, so the notice goes with that run.
effect(() => {
  currentRun.value;
  notify('output', null);
});

/**
 * @param {{text: string}} source
 * @param {string} name
 * @param {'csv' | 'jsonl'} extension
 */
async function save(source, name, extension, spreadsheet = false) {
  const file = `${name}.${extension}`;
  try {
    const { text, formulas } = await call('output', { ...source, name, file, spreadsheet }, SLOW);
    download(file, text);
    if (formulas === 0 || spreadsheet || currentRun.peek()?.source !== source) return notify('output', null);
    notify('output', {
      text: `${file} has ${counted(formulas, 'cell')} that a spreadsheet would run as a formula.`,
      action: { label: 'Save it for a spreadsheet', perform: () => save(source, name, extension, true) },
    });
  } catch (error) {
    reportEngineError(error);
  }
}

/**
 * The records of an output from some index on. The first page is shown until they arrive.
 * @param {{page: Page, source: {text: string}, first: number}} props
 */
function OutputPage({ page, source, first }) {
  const question = { output: page.name, window: { first, count: page.rows.length } };
  const { result, error } = useAnswer('records', source, question, LONG_TIME_LIMIT);
  if (error) return h('p', { class: 'note' }, error.message);
  return h(Records, { page: result?.written ?? page });
}

/** @param {{page: Page, source: {text: string}}} props `page` is the first page, from the run's result. */
export function Output({ page, source }) {
  const { name, rows, total } = page;
  const [wanted, onMove] = useState(0);
  const first = wanted < total ? wanted : 0;
  return h(
    Part,
    { kind: 'Output', title: name },
    h(
      'div',
      { class: 'actions' },
      button('Save CSV', () => save(source, name, 'csv')),
      button('Save JSON Lines', () => save(source, name, 'jsonl')),
    ),
    h(Pager, { nouns: 'records', first, size: rows.length, total, onMove }),
    first > 0 ? h(OutputPage, { page, source, first }) : h(Records, { page }),
  );
}

/**
 * @param {DagRun} run
 * @param {Omit<Operations['follow']['input'], 'text'>} choice
 */
function follow(run, choice) {
  const selected = selection.peek();
  call('follow', { ...run.source, ...choice }, SLOW).then((path) => {
    if (currentRun.peek() !== run || selection.peek() !== selected) return;
    // The path goes through the tasks as they are after all reconfigurations.
    seek(run.result.duration);
    trail.value = path;
  }, reportEngineError);
}

function Trail() {
  const path = trail.value;
  const list = useRef(/** @type {HTMLOListElement | null} */ (null));
  useEffect(() => list.current?.scrollIntoView({ block: 'nearest' }), [path]);
  const onClick = () => {
    trail.value = null;
  };
  return h(
    'div',
    { 'aria-live': 'polite' },
    path && [
      h(
        'ol',
        { class: 'steps', 'aria-label': 'Path of the record', ref: list },
        path.stops.map(({ text }) => h('li', null, text)),
        path.moreStops > 0 && h('li', { class: 'note' }, `And ${counted(path.moreStops, 'more task')}.`),
      ),
      h('div', { class: 'actions' }, button('Stop following', onClick)),
    ],
  );
}

/** @param {{run: DagRun, vertex: string, task: number}} props */
export function TaskRecords({ run, vertex, task }) {
  const [first, onMove] = useState(0);
  const question = { vertex, task, window: { first, count: ROWS } };
  const { result, error } = useAnswer('records', run.source, question, LONG_TIME_LIMIT);
  if (!result) return error ? h('p', { class: 'note' }, error.message) : null;
  const { read, written } = result;
  const total = Math.max(written.total, ...read.map((page) => page.total));
  return [
    h('p', { class: 'note' }, 'Press a record’s number to follow it.'),
    read.map((page) =>
      h(Records, {
        page,
        caption: `Read from ${page.name}: `,
        onFollow: (record) => follow(run, { vertex, task, input: page.name, record }),
      }),
    ),
    h(Records, {
      page: written,
      caption: 'Written: ',
      onFollow: (record) => follow(run, { vertex, task, record }),
    }),
    h(Pager, { nouns: 'records', first, size: ROWS, total, onMove }),
    h(Trail, null),
  ];
}
