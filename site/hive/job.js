// The job panel: what was pasted, and what the engine says of the DAG beside it.

import { computed, effect, signal, untracked } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { isDag } from '../dag/state.js';
import { stale } from '../state/current.js';
import { activeDocument, openDocument, source } from '../state/documents.js';
import { isPastedJobRoute, JOB, linkToJob, panel, route } from '../state/routes.js';
import { importedDocument, originalText, savedDocuments } from '../state/saved-documents.js';
import { button } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { Advice, Counts } from './counts.js';
import { Decisions } from './decisions.js';
import { ImportTab } from './import-tab.js';
import { imported, pastes, takeAll, takeFiles, takeText } from './pastes.js';
import { Plot } from './plot.js';
import { reviewing, useFollowing } from './queries.js';
import { SAMPLE } from './sample.js';
import { Tune } from './tune.js';

/** @typedef {'Import' | 'Log' | 'Counts' | 'Advice' | 'Tune' | 'Plot'} Tab */

const tab = signal(/** @type {Tab} */ ('Import'));

/** Whether the route asks for the pasted job, as opposed to another document. */
const followsPastes = computed(() => isPastedJobRoute(route.value));
const importedText = computed(() => imported.value?.text);

/** The id of the last imported document that had edits when other pastes took its place. */
const setAside = signal('');

effect(() => {
  if (!followsPastes.value) return;
  const text = importedText.value;
  untracked(() => {
    const [last, next] = [activeDocument.value, text === undefined ? null : importedDocument(text)];
    if (last.kind === 'import' && last.id !== next?.id && last.text !== originalText(last))
      setAside.value = last.id;
    openDocument(next);
  });
});

function showPastes() {
  location.hash = JOB;
  tab.value = 'Import';
  panel.value = 'lesson';
}

/** @param {File[]} files */
export function addFiles(files) {
  showPastes();
  return takeFiles(files);
}

/**
 * Says whether there was room for the text.
 * @param {string} text
 */
export function addText(text) {
  showPastes();
  return takeText(text);
}

function addSample() {
  showPastes();
  takeAll(SAMPLE);
}

/** @param {{tabs: Tab[], shown: Tab}} props */
function Tabs({ tabs, shown }) {
  /** @type {Partial<Record<Tab, number>>} */
  const tallies = { Import: pastes.value.length, Advice: reviewing.answered.value?.answer.advice.length };
  /** @param {KeyboardEvent} event */
  function onKeyDown({ key, currentTarget }) {
    const at = tabs.indexOf(shown);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[key];
    if (to === undefined) return;
    const next = (to + tabs.length) % tabs.length;
    tab.value = tabs[next];
    /** @type {HTMLElement} */ (currentTarget).querySelectorAll('button')[next].focus();
  }
  return h(
    'div',
    { class: 'job-tabs', role: 'tablist', 'aria-label': 'Your job', onKeyDown },
    tabs.map((name) =>
      button(
        [name, tallies[name] ? h('sup', null, ` ${count(tallies[name])}`) : null],
        () => {
          tab.value = name;
        },
        {
          key: name,
          id: `job-${name}`,
          role: 'tab',
          'aria-selected': name === shown,
          'aria-controls': 'job-view',
          tabIndex: name === shown ? 0 : -1,
        },
      ),
    ),
  );
}

/** Says which DAG the answers are about, if that is not the pasted job, and where earlier edits are. */
function Subject() {
  const { id, kind, title } = activeDocument.value;
  const aside = savedDocuments.value.find((saved) => saved.id === setAside.value && saved.id !== id);
  if (followsPastes.value && aside) {
    return h(
      'p',
      { class: 'job-subject note', role: 'status' },
      'The pastes have changed, and with them the DAG file. The one that you edited is saved: ',
      h('a', { href: linkToJob(aside.id) }, aside.title),
    );
  }
  if ((followsPastes.value && kind === 'import') || (tab.value === 'Import' && !imported.value)) return null;
  return h(
    'p',
    { class: 'job-subject note' },
    'In the editor: ',
    h('em', null, title),
    imported.value && [' ', h('a', { href: JOB }, 'Back to the imported job')],
  );
}

/** @param {{shown: Tab}} props */
function View({ shown }) {
  if (shown === 'Import') {
    const onward = () => {
      tab.value = 'Counts';
      document.getElementById('job-Counts')?.focus();
    };
    return h(ImportTab, { addText, addFiles, addSample, onward });
  }
  if (shown === 'Log') return h(Decisions, null);
  if (!isDag.value)
    return h('p', null, 'A Numaflow pipeline has no tasks to count. Open a DAG, or import a job.');
  return [
    stale.value &&
      h('p', { class: 'job-subject note error' }, 'There is no new answer until the text is mended.'),
    h({ Counts, Advice, Tune, Plot }[shown], { key: activeDocument.value.id }),
  ];
}

export function JobPanel() {
  const view = useRef(/** @type {HTMLDivElement | null} */ (null));
  const hasLog = followsPastes.value && Boolean(imported.value?.decisions.length);
  /** @type {Tab[]} */
  const tabs = [
    'Import',
    ...(hasLog ? /** @type {const} */ (['Log']) : []),
    'Counts',
    'Advice',
    'Tune',
    'Plot',
  ];
  const shown = tabs.includes(tab.value) ? tab.value : 'Import';
  useFollowing(reviewing, stale.value || !isDag.value ? null : source.value);
  useEffect(() => {
    panel.value = 'lesson'; // a phone may be showing another
    if (!followsPastes.value) tab.value = 'Counts';
    else if (pastes.value.length === 0) tab.value = 'Import';
  }, [route.value]);
  useEffect(() => view.current?.scrollTo(0, 0), [shown]);
  return h(
    'div',
    { class: 'job' },
    h(Tabs, { tabs, shown }),
    h(
      'div',
      {
        id: 'job-view',
        class: 'job-view',
        role: 'tabpanel',
        'aria-labelledby': `job-${shown}`,
        tabIndex: 0,
        ref: view,
      },
      h(Subject, null),
      h(View, { shown }),
    ),
  );
}
