// The progress page: export, import and reset.

import { Fragment, h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call } from '../engine/engine.js';
import { decodeFile } from '../state/decode.js';
import { download } from '../state/download.js';
import { button, valueIn } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { pagesOf } from './address.js';
import { Heading } from './parts.js';
import { progress, tally } from './saved.js';

/** The engine's own limit, which spares reading a film into memory to be told so. */
const LARGEST_FILE = 4 * 2 ** 20;

/**
 * Merges a file into the saved progress, if the engine can read all of it.
 * @param {File} file
 * @returns {Promise<string>} What happened.
 */
async function importFile(file) {
  try {
    if (file.size > LARGEST_FILE) throw new Error('It is larger than the limit of 4 MiB.');
    const { pages } = await call('progress', { text: decodeFile(new Uint8Array(await file.arrayBuffer())) });
    progress.merge(pages);
    return `Merged the work on ${counted(Object.keys(pages).length, 'page')} from ${file.name}.`;
  } catch (error) {
    const { message, problems } = /** @type {import('../engine/client.js').EngineError} */ (error);
    const line = problems?.[0]?.range?.start.line;
    return `${file.name} was not imported, and nothing has changed. ${line ? `Line ${line}: ` : ''}${message}`;
  }
}

/** @param {{course: import('../../build/engine.js').Course}} props */
export function ProgressPage({ course }) {
  const [name, setName] = useState('');
  const [outcome, setOutcome] = useState('');
  const [asking, setAsking] = useState(false);
  const picker = useRef(/** @type {HTMLInputElement | null} */ (null));

  const save = () => download('biplane-progress.json', progress.export(name));

  async function load() {
    const input = /** @type {HTMLInputElement} */ (picker.current);
    const [file] = input.files ?? [];
    input.value = ''; // so that the same file can be picked again
    if (file) setOutcome(await importFile(file));
  }

  /** @param {boolean} confirmed */
  function answer(confirmed) {
    setAsking(false);
    if (!confirmed) return;
    setOutcome(progress.reset() ? 'Your progress is erased.' : 'Some of your progress could not be erased.');
  }

  return h(
    Fragment,
    null,
    h(Heading, { text: 'Your progress' }),
    h('p', null, `${tally(pagesOf(course))}. Your work is kept in this browser only.`),
    h(
      'p',
      { class: 'course-aside' },
      'Export it to hand it in, or to go on elsewhere. An import adds to what is here, and keeps the better of two attempts.',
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
      button('Export', save, { class: 'primary' }),
      button('Import', () => picker.current?.click()),
      button('Reset', () => setAsking(true)),
    ),
    h('input', { type: 'file', hidden: true, ref: picker, onChange: load }),
    h('p', { class: 'course-aside', role: 'status' }, outcome),
    asking && h(Confirmation, { answer }),
  );
}

/** @param {{answer: (confirmed: boolean) => void}} props */
function Confirmation({ answer }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useEffect(() => dialog.current?.showModal(), []);
  return h(
    'dialog',
    {
      ref: dialog,
      'aria-labelledby': 'course-erase',
      onClose: () => answer(dialog.current?.returnValue === 'erase'),
    },
    h(
      'p',
      { id: 'course-erase' },
      'Erase all your answers and ticks? Only an exported file can bring them back.',
    ),
    h(
      'div',
      { class: 'course-actions' },
      button('Keep them', () => dialog.current?.close()),
      button('Erase them', () => dialog.current?.close('erase')),
    ),
  );
}
