// Saved texts, one key each. A damaged value is backed up, and one from a newer release is never replaced.

export const VERSION = 1;
const PREFIX = 'biplane.sheet.';

/** @typedef {Pick<Storage, 'getItem' | 'setItem'>} Store */

/** @param {string} id */
export const keyOf = (id) => PREFIX + id;

/**
 * Returns the sorted ids of the keys that have a prefix, by default those of the saved texts.
 * @param {Storage} store
 */
export const savedIds = (store, prefix = PREFIX) =>
  Object.keys(store)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length))
    .sort();

/** Returns null for missing or invalid JSON. @param {string | null} json */
export function tryParse(json) {
  try {
    return JSON.parse(json ?? 'null');
  } catch {
    return null;
  }
}

/** @type {(stored: string | null, version: number) => boolean} */
export const isNewer = (stored, version) => tryParse(stored)?.version > version;

/**
 * @param {Store} store
 * @param {string} id
 * @returns {{text?: string, unreadable?: string}} Neither, if nothing is saved.
 */
export function load(store, id) {
  const stored = store.getItem(keyOf(id));
  if (stored === null) return {};
  const { version, text } = tryParse(stored) ?? {};
  return version === VERSION && typeof text === 'string' ? { text } : { unreadable: stored };
}

/**
 * Saves a text. If the store is full, it throws and leaves what was saved as it was.
 * @param {Store} store
 * @param {string} id
 * @param {string} text
 * @returns {boolean} False if a newer release has saved a text under this id.
 */
export function save(store, id, text) {
  const { unreadable } = load(store, id);
  if (unreadable !== undefined) {
    if (isNewer(unreadable, VERSION)) return false;
    let n = 1;
    const backupKey = () => `biplane.unreadable.${n}.${id}`;
    while (![null, unreadable].includes(store.getItem(backupKey()))) n++;
    store.setItem(backupKey(), unreadable);
  }
  store.setItem(keyOf(id), JSON.stringify({ version: VERSION, text }));
  return true;
}
