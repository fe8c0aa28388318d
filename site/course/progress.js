// A learner's progress. Each page has a storage key of its own, which is read again before every
// write, so that damage stays local and two tabs do not undo each other's work.

const VERSION = 1;
const KEY = 'biplane.progress.';
const DAMAGED_KEY = 'biplane.damaged-progress.';

/** The hints of an exercise: where to look, the rule, the worked solution. */
export const RUNGS = 3;

/**
 * @typedef {object} Work
 * @property {Record<string, string>} answers By question, as typed.
 * @property {number} hints How many rungs were open.
 */

/**
 * The work on one variant. `pass` is how it stood at the first pass: enough to grade it again.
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
  x.hints <= RUNGS;

/**
 * @param {string} text
 * @returns {PageRecord | null} Null if this release cannot read it.
 */
function decode(text) {
  try {
    const record = JSON.parse(text);
    const sound =
      record.version === VERSION &&
      Number.isInteger(record.seed ?? 0) &&
      isObject(record.attempts) &&
      Object.entries(record.attempts).every(
        ([seed, a]) => /^\d{1,9}$/.test(seed) && isWork(a) && (a.pass === undefined || isWork(a.pass)),
      );
    return sound ? record : null;
  } catch {
    return null;
  }
}

/** @param {string | null} text */
function isNewer(text) {
  try {
    return JSON.parse(text ?? '{}').version > VERSION;
  } catch {
    return false;
  }
}

/**
 * @param {PageRecord} record
 * @returns {'new' | 'read' | 'begun' | 'seen' | 'solved'}
 */
export function standing(record) {
  const attempts = Object.values(record.attempts);
  if (attempts.some(({ pass }) => pass && pass.hints < RUNGS)) return 'solved';
  if (attempts.some(({ hints }) => hints === RUNGS)) return 'seen';
  if (attempts.length > 0) return 'begun';
  return record.read ? 'read' : 'new';
}

/**
 * Joins two records of one page. No pass and no opened hint is lost; where both have typed, mine wins.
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
  /** What storage refused. It lasts as long as the tab. @type {Map<string, PageRecord>} */
  #unsaved = new Map();

  /**
   * @param {() => Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>} storage Throws where storage is forbidden.
   * @param {(message: string) => void} warn
   * @param {() => void} [changed]
   */
  constructor(storage, warn, changed = () => {}) {
    this.#changed = changed;
    this.#storage = storage;
    this.#warn = warn;
  }

  /**
   * @param {string} id
   * @returns {PageRecord}
   */
  get(id) {
    const text = this.#read(KEY + id);
    const record = text === null ? null : decode(text);
    if (isNewer(text)) {
      this.#warn(
        `Your saved progress on “${id}” comes from a newer Biplane, so new work there lasts only until you close the tab. Reload the page to get the latest.`,
      );
    } else if (text !== null && !record) {
      this.#warn(`Your saved progress on “${id}” cannot be read. It is kept, and that page starts afresh.`);
    }
    const unsaved = this.#unsaved.get(id);
    if (unsaved && record) return join(unsaved, record);
    return unsaved ?? record ?? { version: VERSION, attempts: {} };
  }

  /**
   * @param {string} id
   * @param {number} seed
   * @returns {Attempt}
   */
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
   * @returns {Attempt} The attempt as it now stands.
   */
  update(id, seed, change) {
    const record = this.get(id);
    const before = this.attempt(id, seed);
    const after = { ...before, ...change(before) };
    this.#put(id, { ...record, seed, attempts: { ...record.attempts, [seed]: after } });
    return after;
  }

  /**
   * The file that holds all progress, on any course.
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

  /** @returns {boolean} Whether all was erased. */
  reset() {
    const ids = this.#ids();
    this.#unsaved.clear();
    for (const id of ids) {
      try {
        this.#setAside(id);
        this.#storage().removeItem(KEY + id);
      } catch {
        // The item stays, which the result tells.
      }
    }
    this.#changed();
    return this.#ids().length === 0;
  }

  #ids() {
    const ids = new Set(this.#unsaved.keys());
    try {
      const storage = this.#storage();
      for (let i = 0; i < storage.length; i++) {
        const key = storage.key(i);
        if (key?.startsWith(KEY)) ids.add(key.slice(KEY.length));
      }
    } catch {
      // Storage is switched off, so the tab holds all there is.
    }
    return [...ids].sort();
  }

  /**
   * Copies an item that cannot be read to a key that no earlier copy has.
   * @param {string} id
   */
  #setAside(id) {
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
      return null; // the next write says that nothing can be saved
    }
  }

  /**
   * @param {string} id
   * @param {PageRecord} record
   */
  #put(id, record) {
    if (isNewer(this.#read(KEY + id))) {
      this.#unsaved.set(id, record);
      this.#changed();
      return;
    }
    try {
      this.#setAside(id);
      this.#storage().setItem(KEY + id, JSON.stringify(record));
      this.#unsaved.delete(id);
    } catch {
      this.#unsaved.set(id, record);
      this.#warn(
        'This browser’s storage is full or switched off. New progress lasts until you close the tab, so export it.',
      );
    }
    this.#changed();
  }
}
