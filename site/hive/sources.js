// The kinds of text that an import reads, with how to get each and what it adds.

import { h } from 'preact';
import { useRef } from 'preact/hooks';
import { linkToManual } from '../state/routes.js';
import { useCopy } from './copy.js';

/** @import { Import } from '../../build/engine.js' */

/**
 * @typedef {object} Source
 * @property {Import['kind']} kind
 * @property {string} name
 * @property {string} adds
 * @property {string} command
 */

/** @type {Source[]} */
export const SOURCES = [
  {
    kind: 'explain',
    name: 'EXPLAIN',
    adds: 'The vertices, the edges and the sizes behind the reducer counts.',
    command: 'EXPLAIN EXTENDED SELECT …;',
  },
  {
    kind: 'progress',
    name: 'Progress table',
    adds: 'The counts of a real run. Copy the table headed VERTICES … TOTAL from your console, or save it:',
    command: 'beeline -u "$JDBC_URL" -f query.sql 2> progress.txt',
  },
  {
    kind: 'listing',
    name: 'File listing',
    adds: 'The files behind the mapper counts, for each table. ls -l, aws s3 ls and CSV work too.',
    command: 'hdfs dfs -ls -R /warehouse/orders',
  },
  {
    kind: 'settings',
    name: 'Settings',
    adds: 'Your values in place of the defaults: set lines or site XML.',
    command: `beeline -u "$JDBC_URL" -e 'set' > settings.txt`,
  },
  {
    kind: 'log',
    name: 'AM log',
    adds: 'What Tez decided: slots, split grouping and auto-parallelism.',
    command: 'yarn logs -applicationId "$APP_ID" -am 1 > am.log',
  },
];

/** @param {{source: Source, isPasted: boolean}} props */
function SourceEntry({ source: { kind, name, adds, command }, isPasted }) {
  const code = useRef(/** @type {HTMLElement | null} */ (null));
  const { copyButton, outcome } = useCopy(command, code);
  return h(
    'li',
    { id: `job-source-${kind}`, tabIndex: -1 },
    h(
      'h4',
      null,
      name,
      isPasted && h('span', { class: 'note pass' }, '✓ pasted'),
      h('span', { class: 'note', role: 'status' }, outcome),
    ),
    h('p', null, adds),
    h(
      'div',
      { class: 'job-command' },
      h('code', { ref: code }, command),
      copyButton({ class: 'quiet', 'aria-label': `Copy the command for: ${name}` }),
    ),
  );
}

/** @param {{pasted?: string[]}} props The kinds that the job has already. */
export const Sources = ({ pasted = [] }) => [
  h(
    'ul',
    { class: 'job-sources', 'aria-label': 'What to paste' },
    SOURCES.map((source) => h(SourceEntry, { source, isPasted: pasted.includes(source.kind) })),
  ),
  h(
    'p',
    { class: 'note' },
    'One paste may hold several kinds, with prompts and prose between them. ',
    h('a', { href: linkToManual('importing') }, 'Every format that Biplane reads'),
  ),
];
