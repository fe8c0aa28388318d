// A learner's progress. Each page has its own storage key, which is read again before every write,
// so that a damaged record affects one page and two tabs do not overwrite each other's work.

import { isNewer, savedIds, tryParse } from '../state/storage.js';

const VERSION = 1;
const KEY = 'biplane.progress.';
const DAMAGED_KEY = 'biplane.damaged-progress.';

/** The hints of an exercise: where to look, the rule, the worked solution. */
export const MAX_HINTS = 3;

/**
 * @typedef {object} Work
 * @property {Record<string, string>} answers By question, as typed.
 * @property {number} hints How many hints were open.
 */

/**
 * The work on one variant. `pass` is a copy made at the first pass, from which it can be graded again.
 * @typedef {Work & {pass?: Work}} Attempt
 */

/**
 * @typedef {object} PageRecord
 * @property {number} version
 * @property {boolean} [read] Whether a lesson was opened.
 * @property {number} [seed] The variant that was last worked on.
 * @property {Record<string, Attempt>} attempts By seed.
 */

/** @param {any} x */
const isObject = (x) => typeof x === 'object' && x !== null && !Array.isArray(x);

/** @param {any} x */
const isWork = (x) =>
  isObject(x?.answers) &&
  Object.values(x.answers).every((answer) => typeof answer === 'string') &&
  Number.isInteger(x.hints) &&
  x.hints >= 0 &&
  x.hints <= MAX_HINTS;

/**
 * @param {string | null} text
 * @returns {PageRecord | null} Null if this release cannot read it.
 */
function decode(text) {
  const record = tryParse(text);
  const valid =
    record?.version === VERSION &&
    Number.isInteger(record.seed ?? 0) &&
    isObject(record.attempts) &&
    Object.entries(record.attempts).every(
      ([seed, a]) => /^\d{1,9}$/.test(seed) && isWork(a) && (a.pass === undefined || isWork(a.pass)),
    );
  return valid ? record : null;
}

/** @param {PageRecord} record */
export function pageStatus(record) {
  const attempts = Object.values(record.attempts);
  if (attempts.some(({ pass }) => pass && pass.hints < MAX_HINTS)) return 'solved';
  if (attempts.some(({ hints }) => hints === MAX_HINTS)) return 'seen';
  if (attempts.length > 0) return 'started';
  return record.read ? 'read' : 'new';
}

/**
 * Merges two records of one page, keeping the better pass and every opened hint. Conflicting answers
 * come from `mine`, unless `theirs` has the better pass.
 * @param {PageRecord} mine
 * @param {Omit<PageRecord, 'version'>} theirs
 * @returns {PageRecord}
 */
function join(mine, theirs) {
  const attempts = { ...theirs.attempts, ...mine.attempts };
  for (const [seed, other] of Object.entries(theirs.attempts)) {
    const own = attempts[seed];
    const theirPass = other.pass && (!own.pass || other.pass.hints < own.pass.hints);
    attempts[seed] = {
      ...own,
      ...(theirPass && { pass: other.pass }),
      answers: theirPass ? { ...own.answers, ...other.answers } : { ...other.answers, ...own.answers },
      hints: Math.max(own.hints, other.hints),
    };
  }
  return { ...theirs, ...mine, attempts };
}

export class Progress {
  #storage;
  #warn;
  #changed;
  /** Records that could not be saved. They last until the tab closes. @type {Map<string, PageRecord>} */
  #unsaved = new Map();

  /**
   * @param {() => Storage} storage Throws if the browser blocks storage.
   * @param {(message: string) => void} warn
   * @param {() => void} [changed]
   */
  constructor(storage, warn, changed = () => {}) {
    this.#storage = storage;
    this.#warn = warn;
    this.#changed = changed;
  }

  /** @type {(id: string) => PageRecord} */
  get(id) {
    const text = this.#read(KEY + id);
    const record = decode(text);
    if (isNewer(text, VERSION)) {
      this.#warn(
        `Your saved progress on “${id}” comes from a newer Biplane, so new work there lasts only until you close the tab. Reload the page to get the latest.`,
      );
    } else if (text !== null && !record) {
      this.#warn(`Your saved progress on “${id}” cannot be read. It is kept, and that page starts over.`);
    }
    const unsaved = this.#unsaved.get(id);
    if (unsaved && record) return join(unsaved, record);
    return unsaved ?? record ?? { version: VERSION, attempts: {} };
  }

  /** @type {(id: string, seed: number) => Attempt} */
  attempt(id, seed) {
    return this.get(id).attempts[seed] ?? { answers: {}, hints: 0 };
  }

  /** @param {string} id */
  markRead(id) {
    this.#put(id, { ...this.get(id), read: true });
  }

  /**
   * @param {string} id
   * @param {number} seed
   * @param {(attempt: Attempt) => Partial<Attempt>} change
   * @returns {Attempt} The updated attempt.
   */
  update(id, seed, change) {
    const record = this.get(id);
    const before = this.attempt(id, seed);
    const after = { ...before, ...change(before) };
    this.#put(id, { ...record, seed, attempts: { ...record.attempts, [seed]: after } });
    return after;
  }

  /**
   * Returns a file with the progress on every course.
   * @param {string} name
   */
  export(name) {
    const pages = this.#ids().map((id) => [id, { ...this.get(id), version: undefined }]);
    const file = {
      format: 'biplane-progress',
      version: VERSION,
      name: name || undefined,
      pages: Object.fromEntries(pages),
    };
    return `${JSON.stringify(file, null, 2)}\n`;
  }

  /** @param {Record<string, Omit<PageRecord, 'version'>>} pages */
  merge(pages) {
    for (const [id, record] of Object.entries(pages)) this.#put(id, join(this.get(id), record));
  }

  /** @returns {boolean} Whether everything was erased. */
  reset() {
    const ids = this.#ids();
    this.#unsaved.clear();
    for (const id of ids) {
      try {
        this.#backUp(id);
        this.#storage().removeItem(KEY + id);
      } catch {
        // The result reports that the record is still there.
      }
    }
    this.#changed();
    return this.#ids().length === 0;
  }

  #ids() {
    const unsaved = [...this.#unsaved.keys()];
    try {
      return [...new Set([...unsaved, ...savedIds(this.#storage(), KEY)])].sort();
    } catch {
      return unsaved.sort(); // Storage is blocked.
    }
  }

  /**
   * Copies an unreadable record to a backup key, without overwriting an earlier backup.
   * @param {string} id
   */
  #backUp(id) {
    const old = this.#read(KEY + id);
    if (old === null || decode(old)) return;
    let key = DAMAGED_KEY + id;
    while (![null, old].includes(this.#read(key))) key += '+';
    this.#storage().setItem(key, old);
  }

  /** @param {string} key */
  #read(key) {
    try {
      return this.#storage().getItem(key);
    } catch {
      return null; // The next write reports that storage is blocked.
    }
  }

  /** @type {(id: string, record: PageRecord) => void} */
  #put(id, record) {
    this.#unsaved.set(id, record);
    try {
      if (!isNewer(this.#read(KEY + id), VERSION)) {
        this.#backUp(id);
        this.#storage().setItem(KEY + id, JSON.stringify(record));
        this.#unsaved.delete(id);
      }
    } catch {
      this.#warn(
        'This browser’s storage is full or switched off. New progress lasts until you close the tab, so export it.',
      );
    }
    this.#changed();
  }
}
