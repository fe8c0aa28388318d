// The job panel: the pastes, and the engine's analysis of the DAG in the editor.

import { computed, effect, signal, untracked } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { isDag } from '../dag/state.js';
import { stale } from '../state/current.js';
import { activeDocument, openDocument, source } from '../state/documents.js';
import { showPane } from '../state/panes.js';
import { isPastedJobRoute, JOB, linkToJob, route } from '../state/routes.js';
import { importedDocument, originalText, savedDocuments } from '../state/saved-documents.js';
import { button } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { Workspace } from '../ui/panes/workspace.js';
import { detailsColumn, figurePane, runPane, textPane } from '../workspace/panes.js';
import { Advice, Counts } from './counts.js';
import { Decisions } from './decisions.js';
import { ImportTab } from './import-tab.js';
import { importAll, imported, importFiles, importText, pastes } from './pastes.js';
import { Plot } from './plot.js';
import { reviewing, useLiveQuery } from './queries.js';
import { SAMPLE } from './sample.js';
import { Tune } from './tune.js';

const TABS = /** @type {const} */ (['Import', 'Log', 'Counts', 'Advice', 'Tune', 'Plot']);
/** @typedef {(typeof TABS)[number]} Tab */

const tab = signal(/** @type {Tab} */ ('Import'));

/** Whether the route is that of the pasted job, as opposed to another document. */
const followsPastes = computed(() => isPastedJobRoute(route.value));
const importedText = computed(() => imported.value?.text);

/** The id of the last edited import that a change of the pastes replaced. */
const replacedId = signal('');

effect(() => {
  if (!followsPastes.value) return;
  const text = importedText.value;
  untracked(() => {
    const [last, next] = [activeDocument.value, text === undefined ? null : importedDocument(text)];
    if (last.kind === 'import' && last.id !== next?.id && last.text !== originalText(last))
      replacedId.value = last.id;
    openDocument(next);
  });
});

function showPastes() {
  location.hash = JOB;
  tab.value = 'Import';
  showPane('reading');
}

/** @param {File[]} files */
export function addFiles(files) {
  showPastes();
  return importFiles(files);
}

/**
 * Returns false if the text is over the size limit.
 * @param {string} text
 */
export function addText(text) {
  showPastes();
  return importText(text);
}

function addSample() {
  showPastes();
  importAll(SAMPLE);
}

/** @param {Tab} name */
function showTab(name) {
  tab.value = name;
}

/** @param {Tab} name */
function focusTab(name) {
  showTab(name);
  document.getElementById(`job-${name}`)?.focus();
}

/** @param {{tabs: Tab[], shown: Tab}} props */
function Tabs({ tabs, shown }) {
  /** @type {Partial<Record<Tab, number>>} */
  const badges = { Import: pastes.value.length, Advice: reviewing.answered.value?.answer.advice.length };
  /** @param {KeyboardEvent} event */
  function onKeyDown({ key }) {
    const at = tabs.indexOf(shown);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (to !== undefined) focusTab(tabs[(to + tabs.length) % tabs.length]);
  }
  const buttons = tabs.map((name) => {
    const badge = badges[name] ? h('sup', null, ` ${count(badges[name])}`) : null;
    return button([name, badge], () => showTab(name), {
      key: name,
      id: `job-${name}`,
      role: 'tab',
      'aria-selected': name === shown,
      'aria-controls': 'job-view',
      tabIndex: name === shown ? 0 : -1,
    });
  });
  return h('div', { class: 'job-tabs', role: 'tablist', 'aria-label': 'Your job', onKeyDown }, buttons);
}

/** Names the DAG that the answers are about, if it is not the pasted job, or links to replaced edits. */
function Banner() {
  const { id, kind, title } = activeDocument.value;
  const edited = savedDocuments.value.find((saved) => saved.id === replacedId.value && saved.id !== id);
  if (followsPastes.value && edited) {
    return h(
      'p',
      { class: 'job-banner note', role: 'status' },
      'The pastes changed, so the DAG file was imported again. Your edited version is saved: ',
      h('a', { href: linkToJob(edited.id) }, edited.title),
    );
  }
  if ((followsPastes.value && kind === 'import') || (tab.value === 'Import' && !imported.value)) return null;
  return h(
    'p',
    { class: 'job-banner note' },
    'In the editor: ',
    h('em', null, title),
    imported.value && [' ', h('a', { href: JOB }, 'Back to the imported job')],
  );
}

/** @param {{shown: Tab}} props */
function View({ shown }) {
  if (shown === 'Import')
    return h(ImportTab, { addText, addFiles, addSample, showCounts: () => focusTab('Counts') });
  if (shown === 'Log') return h(Decisions, null);
  if (!isDag.value)
    return h('p', null, 'A Numaflow pipeline has no tasks to count. Open a DAG, or import a job.');
  return [
    stale.value &&
      h('p', { class: 'job-banner note error' }, 'There is no new answer until the text is fixed.'),
    h({ Counts, Advice, Tune, Plot }[shown], { key: activeDocument.value.id }),
  ];
}

export const JobPanel = () =>
  h(Workspace, {
    name: 'job',
    columns: [
      {
        size: 34,
        min: 320,
        panes: [
          {
            id: 'reading',
            label: 'Job',
            content: h('section', { class: 'lesson page', 'aria-label': 'Your job' }, h(Job, null)),
          },
          { ...textPane(), size: 40 },
        ],
      },
      { min: 320, panes: [figurePane(), runPane()] },
      detailsColumn(),
    ],
  });

function Job() {
  const view = useRef(/** @type {HTMLDivElement | null} */ (null));
  const hasLog = followsPastes.value && Boolean(imported.value?.decisions.length);
  const tabs = TABS.filter((name) => name !== 'Log' || hasLog);
  const shown = tabs.includes(tab.value) ? tab.value : 'Import';
  useLiveQuery(reviewing, stale.value || !isDag.value ? null : source.value);
  useEffect(() => {
    showPane('reading'); // a phone may be showing another panel
    if (!followsPastes.value) tab.value = 'Counts';
    else if (pastes.value.length === 0) tab.value = 'Import';
  }, [route.value]);
  useEffect(() => view.current?.scrollTo(0, 0), [shown]);
  const attributes = { id: 'job-view', class: 'job-view', role: 'tabpanel', tabIndex: 0, ref: view };
  return h(
    'div',
    { class: 'job' },
    h(Tabs, { tabs, shown }),
    h('div', { ...attributes, 'aria-labelledby': `job-${shown}` }, h(Banner, null), h(View, { shown })),
  );
}
