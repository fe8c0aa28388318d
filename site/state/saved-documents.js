// Opens the document that the URL names, and saves the draft, examples, files, links and imports as they are edited.
// Opening a document leaves the draft as it is, so the browser's Back button returns to it.

import { effect, signal, untracked } from '@preact/signals';
import { opening } from '../engine/opening.js';
import { activeDocument, draft, openDocument, setText } from './documents.js';
import { download } from './download.js';
import { notify } from './notices.js';
import { isCourseRoute, isPastedJobRoute, route, SHARE_PREFIX, withoutJob } from './routes.js';
import { isNewer, keyOf, load, save, savedIds, VERSION } from './storage.js';

/** @import { TextDocument } from './documents.js' */

/** The latest text of each document opened in this tab, in case storage fails. @type {Map<string, string>} */
const texts = new Map();

/** The unedited texts of links and imports, by id. @type {Map<string, string>} */
const originals = new Map();

/** A longer file is saved only once it is edited, so that opening the wrong file cannot fill the storage. */
const MAX_SAVED_ON_OPENING = 200_000;

/** The saved documents other than the draft. */
export const savedDocuments = signal(/** @type {NonNullable<ReturnType<typeof describe>>[]} */ ([]));

export function startDocuments() {
  listSaved();
  draft.value = { ...draft.value, text: currentText('draft', opening.examples[0].text) };
  effect(() => {
    const path = route.value;
    untracked(() => openRoute(path));
  });
  effect(() => {
    const { id, kind, text } = activeDocument.value;
    if (kind !== 'exercise' && texts.get(id) !== text) store(id, text);
  });
  addEventListener('storage', syncFromOtherTab);
}

/** @param {string} name */
const example = (name) => opening.examples.find((candidate) => candidate.name === name);

/**
 * Returns the text that Reset gives a document, if it has one.
 * @param {TextDocument} document
 */
export function originalText({ kind, id }) {
  if (kind === 'draft') return opening.examples[0].text;
  return kind === 'example' ? example(id.slice('example/'.length))?.text : originals.get(id);
}

/**
 * Returns the kind, name and title of an example, a file, a link or an import. Other ids give undefined.
 * @param {string} id
 */
function describe(id) {
  const [kind] = id.split('/');
  const name = id.slice(kind.length + 1);
  if (kind !== 'example' && kind !== 'file' && kind !== 'link' && kind !== 'import') return undefined;
  const title = {
    example: example(name)?.title ?? name,
    file: name,
    link: `Edited link ${name}`,
    import: `Edited job ${name}`,
  }[kind];
  return { id, kind: /** @type {TextDocument['kind']} */ (kind), name, title };
}

/** @param {string} path */
function openRoute(path) {
  notify('route', null);
  // The course, links and the pasted job open their own documents.
  if (isPastedJobRoute(path) || isCourseRoute(path) || path.startsWith(SHARE_PREFIX)) return;
  const named = describe(new URLSearchParams(`id=${withoutJob(path).slice(1)}`).get('id') ?? '');
  if (!named) return openDocument(null);

  const { id, kind, name, title } = named;
  const text = currentText(id, kind === 'example' ? example(name)?.text : undefined);
  if (text !== undefined) return openDocument({ id, kind, title, text });
  openDocument(null);
  notify('route', { text: `The ${kind} “${name}” is not here to open, so this is your draft.` });
}

/**
 * Opens a file's text. Undo brings back an earlier file of the same name.
 * @param {string} name
 * @param {string} text
 */
export function openText(name, text) {
  const id = `file/${name}`;
  openDocument({ id, kind: 'file', title: name, text: currentText(id, text) });
  setText(text);
  if (text.length <= MAX_SAVED_ON_OPENING) store(id, text);
  location.hash = `/file/${encodeURIComponent(name)}`;
}

/**
 * Opens a link's text, or the copy of it that was edited in this browser.
 * @param {string} original
 */
export function openShared(original) {
  const id = `link/${digest(original)}`;
  originals.set(id, original);
  const text = currentText(id, original);
  openDocument({ id, kind: 'link', title: 'From a link', text });
  if (text === original) return;
  function perform() {
    setText(original);
    notify('route', null);
  }
  notify('route', {
    text: 'You have edited this link’s text before, and this is your copy.',
    action: { label: 'Show the original', perform },
  });
}

/**
 * Returns the document of an imported DAG file. Its id is a hash of the text, so that a different import
 * overwrites no edits, and importing the same pastes again opens the edited copy.
 * @param {string} original
 * @returns {TextDocument}
 */
export function importedDocument(original) {
  const id = `import/${digest(original)}`;
  originals.set(id, original);
  return { id, kind: 'import', title: 'Imported job', text: currentText(id, original) };
}

/**
 * FNV-1a, because crypto.subtle is not available on plain HTTP.
 * @param {string} text
 */
function digest(text) {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return (hash >>> 0).toString(36);
}

/**
 * Deletes a saved text, and offers to restore it.
 * @param {string} id
 * @param {string} title
 */
export function removeDocument(id, title) {
  const text = currentText(id, undefined);
  if (id === activeDocument.peek().id) {
    openDocument(null);
    location.replace('#/');
  }
  texts.delete(id);
  localStorage.removeItem(keyOf(id));
  listSaved();
  if (text === undefined) return;
  const perform = () => {
    store(id, text);
    if (id === activeDocument.peek().id) setText(text);
    notify('removed', null);
  };
  notify('removed', { text: `“${title}” is removed.`, action: { label: 'Put it back', perform } });
}

function listSaved() {
  try {
    const documents = savedIds(localStorage).flatMap((id) => describe(id) ?? []);
    if (JSON.stringify(documents) !== JSON.stringify(savedDocuments.peek())) savedDocuments.value = documents;
  } catch {
    // Storage is blocked, so nothing is saved.
  }
}

/**
 * @template {string | undefined} Fallback
 * @param {string} id
 * @param {Fallback} fallback
 * @returns {string | Fallback}
 */
function currentText(id, fallback) {
  const text = texts.get(id) ?? read(id) ?? fallback;
  if (text === undefined) return fallback;
  texts.set(id, text);
  return text;
}

/** @param {string} id */
function read(id) {
  try {
    const { text, unreadable } = load(localStorage, id);
    if (unreadable !== undefined) {
      notify('unreadable', {
        text: `Your saved text ${isNewer(unreadable, VERSION) ? 'comes from a newer Biplane' : 'is damaged'}. It stays in this browser’s storage.`,
        action: { label: 'Download it', perform: () => download('biplane-saved.txt', unreadable) },
      });
    }
    return text;
  } catch {
    return undefined; // Storage is blocked, which the first edit reports.
  }
}

/** @type {(id: string, text: string) => void} */
function store(id, text) {
  texts.set(id, text);
  /** @param {string} cause */
  const unsaved = (cause) => ({
    text: `${cause}, so your latest changes are not saved.`,
    action: { label: 'Save as a file', perform: () => download('dag.yaml', text) },
  });
  try {
    const saved = save(localStorage, id, text);
    notify('storage', saved ? null : unsaved('A newer Biplane has saved this document'));
    listSaved();
  } catch {
    notify('storage', unsaved('This browser’s storage is full or switched off'));
  }
}

/**
 * Applies another tab's edit, as a step that can be undone, so that the tabs do not overwrite each other.
 * @param {StorageEvent} event
 */
function syncFromOtherTab({ key }) {
  listSaved();
  const id = [...texts.keys()].find((known) => keyOf(known) === key);
  const text = id && read(id);
  if (!id || text === undefined) return;
  texts.set(id, text);
  if (id === activeDocument.peek().id) setText(text);
  else if (id === 'draft') draft.value = { ...draft.peek(), text };
}

/** The name of the open document's file, without an extension. */
export function fileStem() {
  const { kind, id, title } = activeDocument.peek();
  if (kind === 'file') return title.replace(/(?<=.)\.[^.]*$/, '');
  return kind === 'example' ? id.slice('example/'.length) : id.replaceAll('/', '-');
}

export function saveFile() {
  const { kind, title, text } = activeDocument.peek();
  download(kind === 'file' ? title : `${fileStem()}.yaml`, text);
}
