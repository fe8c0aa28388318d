// The progress page: export, import and reset.

import { h } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { call } from '../engine/engine.js';
import { decodeFile } from '../state/decode.js';
import { requestPersistence } from '../state/storage.js';
import { button, valueIn } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { pagesOf } from './address.js';
import { Heading } from './parts.js';
import { exportProgress, persisted } from './reminder.js';
import { progress, solvedSummary, visits } from './saved.js';

/** @import { Course } from '../../build/engine.js' */

/** The engine's own limit, checked here so that a huge file is never read into memory. */
const MAX_BYTES = 4 << 20;

/**
 * Merges a file into the saved progress if all of it is valid, and returns a message for the user.
 * @param {File} file
 */
async function importFile(file) {
  try {
    if (file.size > MAX_BYTES) throw new Error('It is larger than the limit of 4 MiB.');
    const { pages } = await call('progress', { text: decodeFile(new Uint8Array(await file.arrayBuffer())) });
    progress.merge(pages);
    requestPersistence();
    return `Merged the work on ${counted(Object.keys(pages).length, 'page')} from ${file.name}.`;
  } catch (error) {
    const { message, problems } = /** @type {import('../engine/client.js').EngineError} */ (error);
    const line = problems?.[0]?.range?.start.line;
    return `${file.name} was not imported, and nothing has changed. ${line ? `Line ${line}: ` : ''}${message}`;
  }
}

/** @param {{course: Course}} props */
export const ProgressPage = ({ course }) =>
  h('div', { class: 'course-progress' }, h(Transfer, { course }), h(ByUnit, { course }));

/** @param {{course: Course}} props */
const ByUnit = ({ course }) =>
  h(
    'ul',
    { class: 'course-by-unit', 'aria-label': 'Progress by unit' },
    course.units.map(({ title, pages }) =>
      h('li', null, h('span', null, title), h('span', { class: 'note' }, solvedSummary(pages))),
    ),
  );

/** @param {{course: Course}} props */
function Transfer({ course }) {
  const [name, setName] = useState('');
  const [outcome, setOutcome] = useState('');
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));

  async function load() {
    const input = /** @type {HTMLInputElement} */ (picker.current);
    const [file] = input.files ?? [];
    input.value = ''; // Lets the same file be picked again.
    if (file) setOutcome(await importFile(file));
  }

  function erase() {
    dialog.current?.close();
    visits.reset();
    setOutcome(progress.reset() ? 'Your progress is erased.' : 'Some of your progress could not be erased.');
  }

  return h(
    'div',
    null,
    h(Heading, { text: 'Your progress' }),
    h(
      'p',
      null,
      `${solvedSummary(pagesOf(course))}. Your work is saved in this browser only. `,
      persisted.value
        ? 'The browser has agreed to keep it until you clear this site’s data.'
        : 'A browser may clear it: Safari does after seven days without a visit.',
    ),
    h(
      'p',
      { class: 'course-aside' },
      'Export it to hand it in, or to continue in another browser. An import adds to what is here, and keeps the better of two attempts.',
    ),
    h(
      'label',
      { class: 'course-field note' },
      'Name to put in the file (optional)',
      h('input', {
        type: 'text',
        autocomplete: 'name',
        value: name,
        onInput: (/** @type {Event} */ event) => setName(valueIn(event)),
      }),
    ),
    h(
      'div',
      { class: 'course-actions' },
      button('Export', () => exportProgress(course, name), { class: 'primary' }),
      button('Import', () => picker.current?.click()),
      button('Reset', () => dialog.current?.showModal()),
    ),
    h('input', { type: 'file', hidden: true, ref: picker, onChange: load }),
    h('p', { class: 'course-aside', role: 'status' }, outcome),
    h(
      'dialog',
      { ref: dialog, 'aria-labelledby': 'course-erase' },
      h('p', { id: 'course-erase' }, 'Erase all your answers and results? Only an export can restore them.'),
      h(
        'div',
        { class: 'course-actions' },
        button('Keep them', () => dialog.current?.close()),
        button('Erase them', erase),
      ),
    ),
  );
}
