// Saved texts, one key each. A damaged value is backed up, and one from a newer release is never replaced.

export const VERSION = 1;
const PREFIX = 'biplane.sheet.';

/** @typedef {Pick<Storage, 'getItem' | 'setItem'>} Store */

/**
 * The first release saved only `text`, and ignores the other fields.
 * @typedef {object} Saved
 * @property {string} text
 * @property {number} [savedAt] In milliseconds since 1970.
 * @property {boolean} [unedited] Whether this is a file's text exactly as it was opened.
 */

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
 * @returns {Partial<Saved> & {unreadable?: string}} Empty if nothing is saved.
 */
export function load(store, id) {
  const stored = store.getItem(keyOf(id));
  if (stored === null) return {};
  const { version, ...saved } = tryParse(stored) ?? {};
  return version === VERSION && typeof saved.text === 'string' ? saved : { unreadable: stored };
}

/**
 * Saves a text. If the store is full, it throws and leaves what was saved as it was.
 * @param {Store} store
 * @param {string} id
 * @param {string} text
 * @param {Omit<Saved, 'text'>} [about]
 * @returns {boolean} False if a newer release has saved a text under this id.
 */
export function save(store, id, text, about) {
  const { unreadable } = load(store, id);
  if (unreadable !== undefined) {
    if (isNewer(unreadable, VERSION)) return false;
    let n = 1;
    const backupKey = () => `biplane.unreadable.${n}.${id}`;
    while (![null, unreadable].includes(store.getItem(backupKey()))) n++;
    store.setItem(backupKey(), unreadable);
  }
  store.setItem(keyOf(id), JSON.stringify({ version: VERSION, text, ...about }));
  return true;
}

let askedToPersist = false;

/** Asks the browser not to clear this site's storage, as Safari does after seven days without a visit. */
export function requestPersistence() {
  // Firefox would prompt in the middle of typing, and no feature test tells that in advance.
  if (askedToPersist || navigator.userAgent.includes('Firefox/')) return;
  askedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}
