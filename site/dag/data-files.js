// Data files that are bound to inputs of the open document. A binding lasts until the page is closed or reloaded.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { EngineError } from '../engine/client.js';
import { call, load } from '../engine/engine.js';
import { base64 } from '../state/decode.js';
import { activeDocument, bound } from '../state/documents.js';
import { boundFiles, missingFiles, rememberFileName } from '../state/missing-files.js';
import { notify } from '../state/notices.js';
import { showPane } from '../state/panes.js';
import { button } from '../ui/controls.js';
import { openFileChooser } from '../ui/file-chooser.js';
import { count } from '../ui/format.js';
import { plan } from './state.js';

/** Stops the tab from reading a huge file. The engine's own limit is lower. */
const MAX_BYTES = 64 << 20;

/** A file for which the user has yet to choose an input. */
const asking = signal(/** @type {{file: File, names: string[], id: string} | null} */ (null));
/** The name of the file that is being read. */
const loading = signal('');

/**
 * Returns the names of the inputs that a text declares, or null if it is not a DAG file.
 * @param {string} text
 */
export const inputsOf = (text) =>
  call('inputs', { text }).then(
    ({ names }) => names,
    () => null,
  );

/**
 * Binds a file to the document's input, and asks which if there are several.
 * @param {File} file
 * @param {string} [input] The input, if the user has chosen it already.
 */
export async function offerData(file, input) {
  const { id, kind, text } = activeDocument.peek();
  const names = await inputsOf(text);
  /** @param {string} cause */
  const refuse = (cause) => notify('file', { text: `${file.name} was not read. ${cause}` });
  if (kind === 'exercise') return refuse('An exercise uses its own records.');
  if (!names) return refuse('Fix the DAG file first.');
  if (names.length === 0) return refuse('It looks like records, and this DAG has no input for them.');
  if (file.size > MAX_BYTES) return refuse(`It has ${count(file.size)} bytes, too many for the page.`);
  if (input !== undefined && names.includes(input)) return bind(id, input, file);
  if (names.length === 1) return bind(id, names[0], file);
  // The question is in the figure's pane, and a modal dialog that is not drawn would freeze the page.
  showPane('figure');
  asking.value = { file, names, id };
}

/** @type {(documentId: string, input: string, file: File) => Promise<void>} */
async function bind(id, input, file) {
  asking.value = null;
  loading.value = file.name;
  try {
    const binding = await load(file.name, await base64(file));
    bound.value = { ...bound.peek(), [id]: { ...bound.peek()[id], [input]: binding } };
    rememberFileName(id, input, file.name);
    notify('file', null);
  } catch (error) {
    notify('file', {
      text: error instanceof EngineError ? error.message : `${file.name} could not be read. Is it a folder?`,
    });
  } finally {
    loading.value = '';
  }
}

/** @param {string} input */
function unbind(input) {
  const { id } = activeDocument.peek();
  const { [input]: _, ...others } = bound.peek()[id];
  rememberFileName(id, input, null);
  bound.value = { ...bound.peek(), [id]: others };
}

/** @param {string} [input] */
const chooseData = (input) => openFileChooser(([file]) => file && offerData(file, input));

/** @param {{file: import('../state/missing-files.js').ExpectedFile, canBind: boolean}} props */
function MissingFile({ file, canBind }) {
  const { documentId, input, name, cause } = file;
  const loss =
    cause === 'link' ? `The sender’s ${name} is not in the link` : `${name} is not kept between visits`;
  return h(
    'p',
    { class: 'data-missing', role: 'status' },
    h('span', null, `${loss}, so `, h('code', null, input), ' does not read it.'),
    canBind && [
      button('Choose the file', () => chooseData(input), {
        class: 'place',
        'aria-label': `Choose the file ${name}`,
      }),
      button('Dismiss', () => rememberFileName(documentId, input, null), { class: 'quiet' }),
    ],
  );
}

/** @param {NonNullable<typeof asking.value>} props */
function Question({ file, names, id }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useEffect(() => dialog.current?.showModal(), []);
  const onClose = () => {
    asking.value = null;
  };
  const question = `Which input is ${file.name}?`;
  return h(
    'dialog',
    { ref: dialog, class: 'which-input', 'aria-label': question, onClose },
    h('p', null, question),
    h(
      'div',
      { class: 'actions' },
      names.map((name) => button(name, () => bind(id, name, file))),
      button('Cancel', onClose, { class: 'quiet' }),
    ),
  );
}

/** @param {import('../state/kind.js').FigureOptions} options */
export function DataFiles({ editing = 'all' }) {
  const canBind = editing === 'all' && activeDocument.value.kind !== 'exercise';
  return h(
    'div',
    { class: 'data-files note' },
    missingFiles.value.map((file) => h(MissingFile, { key: file.input, file, canBind })),
    boundFiles.value.map(({ input, name }) =>
      h(
        'p',
        { key: input },
        h('code', null, input),
        ` reads ${name} `,
        button('Unbind', () => unbind(input), { class: 'quiet', 'aria-label': `Unbind ${name}` }),
      ),
    ),
    loading.value
      ? h('p', { role: 'status' }, `Reading ${loading.value}…`)
      : canBind &&
          plan.value?.records &&
          missingFiles.value.length === 0 &&
          button('Use a file of your own', () => chooseData(), { class: 'place' }),
    asking.value?.id === activeDocument.value.id && h(Question, asking.value),
  );
}
