// Records as tables: a run's outputs, what one task read and wrote, and the way of one record.

import { Fragment, h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call, LONG_TIME_LIMIT } from '../engine/engine.js';
import { useAnswer } from '../engine/use-answer.js';
import { count, counted } from '../format.js';
import { reportRefusal } from '../planner.js';
import { download } from '../sheets/download.js';
import { currentRun, notify, selection } from '../state.js';
import { Table } from '../table.js';
import { Pager } from '../timeline/pager.js';
import { seek, trail } from '../timeline/replay.js';
import { Part } from './why.js';

/** @import { Operations, Page } from '../../build/engine.js' */
/** @import { Ran } from '../state.js' */

const ROWS = 10;
const SLOW = { timeLimit: LONG_TIME_LIMIT };

/** @param {{page: Page, caption?: string, onFollow?: (record: number) => void}} props */
function Records({ page: { columns, rows, first, total }, caption = '', onFollow }) {
  /** @param {number} record */
  const number = (record) =>
    onFollow
      ? h(
          'button',
          { type: 'button', 'aria-label': `Follow record ${record}`, onClick: () => onFollow(record) },
          record,
        )
      : record;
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
    notify(
      'output',
      formulas > 0 && !spreadsheet
        ? {
            text: `${file} has ${counted(formulas, 'cell')} that a spreadsheet would run as a formula.`,
            action: {
              label: 'Save it for a spreadsheet',
              perform: () => save(source, name, extension, true),
            },
          }
        : null,
    );
  } catch (error) {
    reportRefusal(error);
  }
}

/**
 * The records of an output from some index on. Its first page stands in until they come.
 * @param {{page: Page, source: {text: string}, first: number}} props
 */
function OutputPage({ page, source, first }) {
  const question = { output: page.name, window: { first, count: page.rows.length } };
  const { result, error } = useAnswer('records', source, question, LONG_TIME_LIMIT);
  if (error) return h('p', { class: 'note' }, error.message);
  return h(Records, { page: result?.written ?? page });
}

/** @param {{page: Page, source: {text: string}}} props The run brings the first page along. */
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
      h('button', { type: 'button', onClick: () => save(source, name, 'csv') }, 'Save CSV'),
      h('button', { type: 'button', onClick: () => save(source, name, 'jsonl') }, 'Save JSON Lines'),
    ),
    h(Pager, { nouns: 'records', first, size: rows.length, total, onMove }),
    first > 0 ? h(OutputPage, { page, source, first }) : h(Records, { page }),
  );
}

/**
 * @param {Ran} ran
 * @param {Omit<Operations['follow']['input'], 'text'>} choice
 */
function follow(ran, choice) {
  const selected = selection.peek();
  call('follow', { ...ran.source, ...choice }, SLOW).then((path) => {
    if (currentRun.peek() !== ran || selection.peek() !== selected) return;
    // The path goes through the tasks that the run ended with.
    seek(ran.result.duration);
    trail.value = path;
  }, reportRefusal);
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
      h('div', { class: 'actions' }, h('button', { type: 'button', onClick }, 'Stop following')),
    ],
  );
}

/** @param {{ran: Ran, vertex: string, task: number}} props */
export function TaskRecords({ ran, vertex, task }) {
  const [first, onMove] = useState(0);
  const question = { vertex, task, window: { first, count: ROWS } };
  const { result, error } = useAnswer('records', ran.source, question, LONG_TIME_LIMIT);
  if (!result) return error ? h('p', { class: 'note' }, error.message) : null;
  const { read, written } = result;
  const total = Math.max(written.total, ...read.map((page) => page.total));
  return h(
    Fragment,
    null,
    h('p', { class: 'note' }, 'Press a record’s number to follow it.'),
    read.map((page) =>
      h(Records, {
        page,
        caption: `Read from ${page.name}: `,
        onFollow: (record) => follow(ran, { vertex, task, input: page.name, record }),
      }),
    ),
    h(Records, {
      page: written,
      caption: 'Written: ',
      onFollow: (record) => follow(ran, { vertex, task, record }),
    }),
    h(Pager, { nouns: 'records', first, size: ROWS, total, onMove }),
    h(Trail, null),
  );
}
