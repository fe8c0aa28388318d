// Opens the document that the URL names, and saves the draft, examples, files, links and imports as they are edited.
// Opening a document leaves the draft as it is, so the browser's Back button returns to it.

import { computed, effect, untracked } from '@preact/signals';
import { opening } from '../engine/opening.js';
import { keepCopy } from './copies.js';
import { nameOfText } from './document-names.js';
import { activeDocument, draft, openDocument, setText } from './documents.js';
import { download } from './download.js';
import { keepFileNames } from './missing-files.js';
import { notify } from './notices.js';
import { isCourseRoute, isPastedJobRoute, route, SHARE_PREFIX, withoutJob } from './routes.js';
import {
  currentText,
  discard,
  followOtherTabs,
  idsInStorage,
  savedAs,
  store,
  unsave,
} from './saved-texts.js';

/** @import { TextDocument } from './documents.js' */

/** The unedited texts of the links, imports and files opened in this tab, by id. @type {Map<string, string>} */
const originals = new Map();

/** A longer file is saved only once it is edited, so that opening the wrong file cannot fill the storage. */
const MAX_SAVED_ON_OPENING = 200_000;

/** The kinds of document that a route can name, as the list of saved documents calls them. */
const KINDS = { example: 'Edited example', file: 'File', link: 'Edited link', import: 'Edited job' };

/**
 * The saved documents other than the draft, latest first. `detail` has the kind and the time of the last
 * change: "Edited link, Mar 3, 2026, 2:05 PM".
 */
export const savedDocuments = computed(() =>
  idsInStorage()
    .flatMap((id) => {
      const named = parseId(id);
      if (!named) return [];
      const { text = '', savedAt = 0 } = savedAs(id);
      const time = new Date(savedAt).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });
      const detail = savedAt ? `${KINDS[named.kind]}, ${time}` : KINDS[named.kind];
      return [{ ...named, title: titleOf(named, text), detail, savedAt }];
    })
    .sort((a, b) => b.savedAt - a.savedAt),
);

export function startDocuments() {
  keepFileNames();
  draft.value = { ...draft.value, text: currentText('draft', opening.examples[0].text) };
  effect(() => {
    const path = route.value;
    untracked(() => openRoute(path));
  });
  effect(() => {
    const { id, kind, text } = activeDocument.value;
    if (kind !== 'exercise' && currentText(id, undefined) !== text) store(id, text);
  });
  followOtherTabs(showText);
}

/** Gives a document a text that is already saved, as a step that can be undone. @type {(id: string, text: string) => void} */
function showText(id, text) {
  if (id === activeDocument.peek().id) setText(text);
  else if (id === 'draft') draft.value = { ...draft.peek(), text };
}

/** @param {string} name */
const example = (name) => opening.examples.find((candidate) => candidate.name === name);

/**
 * Splits the id of an example, a file, a link or an import. Other ids give undefined.
 * @param {string} id
 */
function parseId(id) {
  const [kind] = id.split('/');
  if (!Object.hasOwn(KINDS, kind)) return undefined;
  return { id, kind: /** @type {keyof typeof KINDS} */ (kind), name: id.slice(kind.length + 1) };
}

/** @param {string} path */
const namedBy = (path) => parseId(new URLSearchParams(`id=${withoutJob(path).slice(1)}`).get('id') ?? '');

/** @type {(named: {kind: string, name: string}, text: string) => string} */
function titleOf({ kind, name }, text) {
  if (kind === 'example') return example(name)?.title ?? name;
  return kind === 'file' ? name : nameOfText(text);
}

/** @param {string} path */
function openRoute(path) {
  notify('route', null);
  // The course, links and the pasted job open their own documents.
  if (isPastedJobRoute(path) || isCourseRoute(path) || withoutJob(path).startsWith(SHARE_PREFIX)) return;
  const named = namedBy(path);
  if (!named) return openDocument(null);

  const { id, kind, name } = named;
  const builtIn = kind === 'example' ? example(name)?.text : undefined;
  const text = currentText(id, builtIn);
  const original = kind === 'file' ? undefined : (builtIn ?? originals.get(id));
  if (text !== undefined) return openDocument({ id, kind, title: titleOf(named, text), text, original });
  openDocument(null);
  notify('route', { text: `The ${kind} “${name}” is not here to open, so this is your draft.` });
}

/**
 * Opens a file's text. If a file of that name was edited here, a copy of it is kept.
 * @param {string} name
 * @param {string} text
 */
export function openText(name, text) {
  const id = `file/${name}`;
  /** @type {TextDocument} */
  const earlier = { id, kind: 'file', title: name, text: currentText(id, text) };
  const saved = savedAs(id);
  const unedited = earlier.text === originals.get(id) || (saved.unedited && earlier.text === saved.text);
  if (earlier.text !== text && !unedited && !keepCopy(earlier)) return;
  originals.set(id, text);
  // Opening the earlier text first puts it in the undo history.
  openDocument(earlier);
  setText(text);
  if (text.length <= MAX_SAVED_ON_OPENING) store(id, text, true);
  location.hash = `/file/${encodeURIComponent(name)}`;
}

/**
 * Opens a link's text, or the version of it that was edited in this browser.
 * @param {string} original
 * @param {boolean} [editedBySender]
 */
export function openShared(original, editedBySender) {
  const id = `link/${digest(original)}`;
  originals.set(id, original);
  const text = currentText(id, original);
  openDocument({ id, kind: 'link', title: 'From a link', text, original, editedBySender });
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
  return { id, kind: 'import', title: 'Imported job', text: currentText(id, original), original };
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
 * Returns the text that Reset gives a document, if it has one.
 * @param {TextDocument} document
 */
export const originalText = ({ kind, original }) => (kind === 'draft' ? opening.examples[0].text : original);

/** Gives the open document its original text, and keeps a copy of the edited one. */
export function resetDocument() {
  const edited = activeDocument.peek();
  const original = originalText(edited);
  if (original === undefined || original === edited.text || !keepCopy(edited)) return;
  setText(original);
  notify('route', null);
  // An unedited text leaves the saved documents, unless a reload would have no other source for it.
  const needsStorage = edited.kind !== 'example' && namedBy(route.peek())?.id === edited.id;
  if (edited.kind !== 'draft' && !needsStorage && savedAs(edited.id).text === original) {
    unsave(edited.id);
  }
}

/**
 * Deletes a saved text, and offers to restore it.
 * @param {string} id
 * @param {string} title
 */
export function removeDocument(id, title) {
  const named = parseId(id);
  const text = currentText(id, undefined);
  if (id === activeDocument.peek().id) {
    openDocument(null);
    location.replace('#/');
  }
  discard(id);
  if (!named || text === undefined) return;
  const perform = () => {
    const newer = savedAs(id).text;
    if (newer !== undefined && newer !== text && !keepCopy({ ...named, title, text: newer })) return;
    store(id, text);
    showText(id, text);
    notify('removed', null);
  };
  notify('removed', { text: `“${title}” is removed.`, action: { label: 'Put it back', perform } });
}

/** The name of the open document's file, without an extension. */
export function fileStem() {
  const { kind, id, title, text } = activeDocument.peek();
  if (kind === 'file') return title.replace(/(?<=.)\.[^.]*$/, '');
  if (kind === 'link' || kind === 'import') return slug(nameOfText(text)) || kind;
  return kind === 'example' ? id.slice('example/'.length) : id.replaceAll('/', '-');
}

/** @param {string} name */
const slug = (name) => (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join('-');

export function saveFile() {
  const { kind, title, text } = activeDocument.peek();
  download(kind === 'file' ? title : `${fileStem()}.yaml`, text);
}
