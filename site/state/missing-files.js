// Data files that a document should read, but that the page does not have. A bound file's bytes are kept
// neither in a link nor in storage, so only its name is, to tell the user what is missing.

import { computed, signal } from '@preact/signals';
import { activeDocument, bound } from './documents.js';
import { tryParse } from './storage.js';

/** @typedef {{input: string, name: string}} NamedFile */
/** @typedef {NamedFile & {documentId: string, cause: 'link' | 'reload'}} ExpectedFile */

const KEY = 'biplane.bound-files';

const expected = signal(/** @type {ExpectedFile[]} */ ([]));

/** The files that are bound to the open document's inputs. */
export const boundFiles = computed(() =>
  Object.entries(bound.value[activeDocument.value.id] ?? {}).map(([input, { name = '' }]) => ({
    input,
    name,
  })),
);

/** The files that the open document expects, for the inputs that have none. */
export const missingFiles = computed(() =>
  expected.value.filter(
    ({ documentId, input }) =>
      documentId === activeDocument.value.id && !boundFiles.value.some((file) => file.input === input),
  ),
);

/**
 * @param {any} value
 * @returns {value is NamedFile}
 */
export const isNamedFile = (value) => typeof value?.input === 'string' && typeof value.name === 'string';

/** Notes the files that a link's sender had bound to the open document. @param {NamedFile[]} files */
export function expectFilesOfLink(files) {
  const documentId = activeDocument.peek().id;
  const others = expected.peek().filter((file) => file.documentId !== documentId || file.cause !== 'link');
  const isNew = (/** @type {NamedFile} */ { input }) =>
    !others.some((file) => isFor(file, documentId, input));
  expected.value = [
    ...others,
    ...files.filter(isNew).map((file) => ({ ...file, documentId, cause: /** @type {const} */ ('link') })),
  ];
}

/** @type {(file: {documentId: string, input: string}, documentId: string, input: string) => boolean} */
const isFor = (file, documentId, input) => file.documentId === documentId && file.input === input;

/** Where the names are kept. The embedded figure has no such place. @type {Storage | undefined} */
let store;

/** @returns {(NamedFile & {documentId: string})[]} */
function remembered() {
  const files = tryParse(store?.getItem(KEY) ?? null);
  const isValid = (/** @type {any} */ file) => typeof file?.documentId === 'string' && isNamedFile(file);
  return Array.isArray(files) ? files.filter(isValid) : [];
}

/** Expects the files that were bound on an earlier visit, and keeps the names of those bound on this one. */
export function keepFileNames() {
  try {
    store = localStorage;
    expected.value = remembered().map((file) => ({ ...file, cause: 'reload' }));
  } catch {
    // Storage is blocked.
  }
}

/**
 * Records the name of the file that an input reads, for the next visit, or with null that it reads none.
 * @type {(documentId: string, input: string, name: string | null) => void}
 */
export function rememberFileName(documentId, input, name) {
  expected.value = expected.peek().filter((file) => !isFor(file, documentId, input));
  try {
    const files = remembered().filter((file) => !isFor(file, documentId, input));
    if (name !== null) files.push({ documentId, input, name });
    if (files.length > 0) store?.setItem(KEY, JSON.stringify(files));
    else store?.removeItem(KEY);
  } catch {
    // Storage is full, which saving the text reports.
  }
}
