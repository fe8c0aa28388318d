// Saved texts, one key each. What is damaged is set aside, and what a newer release wrote stays put.

const VERSION = 1;
const PREFIX = 'biplane.sheet.';

/** @typedef {Pick<Storage, 'getItem' | 'setItem'>} Store */

/** @param {string} id */
export const keyOf = (id) => PREFIX + id;

/**
 * Returns the ids of all saved texts, in order.
 * @param {Storage} store
 */
export const savedIds = (store) =>
  Object.keys(store)
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .sort();

/**
 * Returns the text in a stored value, or undefined if it is damaged or of another version.
 * @param {string} stored
 * @returns {string | undefined}
 */
function decode(stored) {
  try {
    const { version, text } = JSON.parse(stored);
    return version === VERSION && typeof text === 'string' ? text : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} stored */
export function isNewer(stored) {
  try {
    return JSON.parse(stored).version > VERSION;
  } catch {
    return false;
  }
}

/**
 * @param {Store} store
 * @param {string} id
 * @returns {{text?: string, unreadable?: string}} Neither, if nothing is saved.
 */
export function load(store, id) {
  const stored = store.getItem(keyOf(id));
  if (stored === null) return {};
  const text = decode(stored);
  return text === undefined ? { unreadable: stored } : { text };
}

/**
 * Saves a text. If the store is full, it throws and leaves what was saved as it was.
 * @param {Store} store
 * @param {string} id
 * @param {string} text
 * @returns {boolean} False if a newer release's text is in its place.
 */
export function save(store, id, text) {
  const { unreadable } = load(store, id);
  if (unreadable !== undefined) {
    if (isNewer(unreadable)) return false;
    let n = 1;
    const aside = () => `biplane.unreadable.${n}.${id}`;
    while (![null, unreadable].includes(store.getItem(aside()))) n++;
    store.setItem(aside(), unreadable);
  }
  store.setItem(keyOf(id), JSON.stringify({ version: VERSION, text }));
  return true;
}
