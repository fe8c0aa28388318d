// The Import tab: adds texts and files, shows what each was recognised as, and offers the remaining choices.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { button, valueIn } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { dropdown, Fold, option, Section, Status } from './parts.js';
import { PasteEntry } from './paste-entry.js';
import { bindListing, choosePlan, imported, importing, isStored, pastes, remove } from './pastes.js';

/** @import { Import } from '../../build/engine.js' */

/**
 * @typedef {object} Actions
 * @property {(text: string) => boolean} addText
 * @property {(files: File[]) => void} addFiles
 * @property {() => void} addSample
 * @property {() => void} showCounts
 */

const SOURCES = [
  ['The plan', 'gives vertices, edges and reducer counts', 'EXPLAIN EXTENDED SELECT …;'],
  ['A listing of each table', 'gives mapper counts', 'hdfs dfs -ls -R /warehouse/orders'],
  ['Your settings', 'may be set lines or site XML', "beeline -u … -e 'set' > settings.txt"],
  ['The application master’s log', 'shows what Tez decided', 'yarn logs -applicationId application_… -am 1'],
  ['The progress table', 'in Beeline gives the real counts', 'VERTICES  MODE  STATUS  TOTAL  …'],
];

const Sources = () =>
  h(
    'dl',
    { class: 'job-sources' },
    SOURCES.map(([what, gives, how]) => [
      h('dt', null, h('strong', null, what), ` ${gives}`),
      h('dd', null, h('code', null, how)),
    ]),
  );

/** Text that is typed but not yet added. It survives a switch to another tab. */
const typed = signal('');

/** @param {Actions} props */
function PasteForm({ addText, addFiles, addSample }) {
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    if (addText(typed.value)) typed.value = '';
  }
  /** A long log would make the box slow, so a paste into the empty box is added directly. @param {ClipboardEvent} event */
  function onPaste(event) {
    const text = event.clipboardData?.getData('text/plain');
    if (typed.value || !text?.trim()) return;
    event.preventDefault();
    addText(text);
  }
  function choose() {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.onchange = () => addFiles([...(input.files ?? [])]);
    input.click();
  }
  const empty = pastes.value.length === 0;
  return h(
    'form',
    { class: 'job-paste-form', onSubmit },
    h('textarea', {
      'aria-label': 'Text to import',
      placeholder: empty ? 'Paste here, or drop files on the page' : 'Paste more here, or drop files',
      rows: 2,
      spellcheck: false,
      value: typed.value,
      onInput: (/** @type {Event} */ event) => {
        typed.value = valueIn(event);
      },
      onPaste,
    }),
    h(
      'div',
      { class: 'job-actions' },
      typed.value.trim() && h('button', { type: 'submit', class: 'primary' }, 'Add'),
      button('Choose files', choose, { key: 'choose' }),
      button(empty ? 'Try a sample' : 'Start over', empty ? addSample : () => remove(pastes.value), {
        key: 'all',
      }),
    ),
  );
}

/** @param {{job: Import}} props */
function Plans({ job: { plans } }) {
  if (plans.length < 2) return null;
  const options = plans.map(({ number, label, paste, line }) =>
    option(number, `${number}. ${label} (${paste}, line ${line})`),
  );
  const attributes = { 'aria-label': 'Plan to import', value: plans.find(({ chosen }) => chosen)?.number };
  const picker = dropdown(attributes, options, (number) => choosePlan(Number(number)));
  return h(Section, { title: `${count(plans.length)} plans` }, picker);
}

/**
 * A paste's number does not say which table it lists, so the folder's name is added.
 * @param {Import['listings'][number]} listing
 */
function describe({ name, paste, folder, summary }) {
  const table = name === paste && folder?.split('/').at(-1);
  return table ? `${name} (${table}): ${summary}` : `${name}: ${summary}`;
}

/** @param {{job: Import}} props */
function Scans({ job: { scans, listings } }) {
  if (listings.length === 0 || scans.length === 0) return null;
  const items = scans.map(({ vertex, table, listing = '', reason }) => {
    const alone = scans.filter((scan) => scan.vertex === vertex).length === 1;
    const isJoined = listing && !listings.some(({ name }) => name === listing);
    const options = [
      option('', 'No listing'),
      isJoined && option(listing),
      listings.map((each) => option(each.name, describe(each))),
    ];
    const scan = h('span', null, h('code', null, vertex), table && [' reads ', h('code', null, table)]);
    const picker = dropdown({ value: listing }, options, (name) =>
      bindListing(alone ? vertex : (table ?? vertex), name),
    );
    return [h('label', null, scan, picker), h('p', { class: 'note' }, reason)];
  });
  return h(Section, { title: 'Which files each scan reads', class: 'job-scans', label: 'Scans', items });
}

/** @param {{job: Import, showCounts: () => void}} props */
const Outcome = ({ job, showCounts }) => [
  h(Plans, { job }),
  h(Scans, { job }),
  h(Section, { title: 'Notes', items: job.diagnostics.map(({ message }) => message) }),
  h(
    'div',
    { class: 'job-bar' },
    h('p', { role: 'status' }, job.summary),
    button('See the counts', showCounts, { class: 'primary' }),
  ),
];

/** @param {Actions} props */
export function ImportTab(props) {
  const job = imported.value;
  const empty = pastes.value.length === 0;
  return [
    empty && h('h2', null, 'Why did your query get so many tasks?'),
    empty && h('p', null, 'Paste what Hive and Tez printed: any one of the texts below, or several.'),
    h(PasteForm, { key: 'entrance', ...props }),
    h(
      'p',
      { class: 'note' },
      'Nothing leaves your browser.',
      !isStored.value && ' These pastes do not fit in its storage, so they are lost on reload.',
    ),
    empty
      ? h(Sources, null)
      : [
          h(Fold, { label: 'What to paste, and how to get it' }, h(Sources, null)),
          h(Status, { query: importing, busyText: 'Reading…' }),
          h(
            'ul',
            { class: 'job-entries', 'aria-label': 'Pastes' },
            pastes.value.map((paste) => h(PasteEntry, { key: paste.name, paste })),
          ),
          job && h(Outcome, { job, showCounts: props.showCounts }),
        ],
  ];
}
