// The text of each document: in memory for this tab, and in localStorage for as long as that works.

import { signal } from '@preact/signals';
import { download } from './download.js';
import { notify } from './notices.js';
import { isNewer, keyOf, load, requestPersistence, save, savedIds, VERSION } from './storage.js';

/** The latest text of each document opened in this tab, by id. @type {Map<string, string>} */
const texts = new Map();

/** Counts the changes to the storage, by this tab or another. */
const revision = signal(0);

const storageChanged = () => {
  revision.value = revision.peek() + 1;
};

/**
 * What is saved under an id. It is empty if storage is blocked, which the first edit reports.
 * @param {string} id
 * @returns {ReturnType<typeof load>}
 */
export function savedAs(id) {
  try {
    return load(localStorage, id);
  } catch {
    return {};
  }
}

/** The ids of the saved texts. A computed signal that calls this follows the storage. */
export function idsInStorage() {
  revision.value;
  try {
    return savedIds(localStorage);
  } catch {
    return [];
  }
}

/**
 * @template {string | undefined} Fallback
 * @param {string} id
 * @param {Fallback} fallback
 * @returns {string | Fallback}
 */
export function currentText(id, fallback) {
  const text = texts.get(id) ?? read(id) ?? fallback;
  if (text === undefined) return fallback;
  texts.set(id, text);
  return text;
}

/** @param {string} id */
function read(id) {
  const { text, unreadable } = savedAs(id);
  if (unreadable !== undefined) {
    notify('unreadable', {
      text: `Your saved text ${isNewer(unreadable, VERSION) ? 'comes from a newer Biplane' : 'is damaged'}. It stays in this browser’s storage.`,
      action: { label: 'Download it', perform: () => download('biplane-saved.txt', unreadable) },
    });
  }
  return text;
}

/**
 * Writes a text to the storage, and returns the reason if it cannot.
 * @param {string} id
 * @param {string} text
 * @param {true} [unedited]
 * @returns {string | null}
 */
export function tryStore(id, text, unedited) {
  try {
    const saved = save(localStorage, id, text, { savedAt: Date.now(), unedited });
    if (!saved) return 'A newer Biplane has saved this document';
  } catch {
    return 'This browser’s storage is full or switched off';
  }
  storageChanged();
  requestPersistence();
  return null;
}

/** The documents whose latest text could not be saved. @type {Set<string>} */
const unsavedIds = new Set();

/** The warning stays for as long as any document is unsaved. @param {string} id */
function clearWarning(id) {
  unsavedIds.delete(id);
  if (unsavedIds.size === 0) notify('storage', null);
}

/**
 * Saves a text. If that fails, it lasts as long as the tab, and the user is told.
 * @type {(id: string, text: string, unedited?: true) => void}
 */
export function store(id, text, unedited) {
  texts.set(id, text);
  const failure = tryStore(id, text, unedited);
  if (!failure) return clearWarning(id);
  unsavedIds.add(id);
  notify('storage', {
    text: `${failure}, so your latest changes are not saved.`,
    action: { label: 'Save as a file', perform: () => download('dag.yaml', text) },
  });
}

/** Removes a text from the storage, but keeps it for this tab. @param {string} id */
export function unsave(id) {
  localStorage.removeItem(keyOf(id));
  storageChanged();
}

/** @param {string} id */
export function discard(id) {
  texts.delete(id);
  if (unsavedIds.has(id)) clearWarning(id);
  unsave(id);
}

/**
 * Follows the edits that other tabs make to this tab's documents, so that tabs do not overwrite each other.
 * @param {(id: string, text: string) => void} onEdit
 */
export function followOtherTabs(onEdit) {
  addEventListener('storage', ({ key }) => {
    storageChanged();
    const id = [...texts.keys()].find((known) => keyOf(known) === key);
    const text = id && read(id);
    if (!id || text === undefined) return;
    texts.set(id, text);
    onEdit(id, text);
  });
}
