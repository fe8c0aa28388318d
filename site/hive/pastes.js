// The pastes, the user's choice of plan and listings, and the job that the engine imports from them.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { EngineError } from '../engine/client.js';
import { base64, decodeFile } from '../state/decode.js';
import { notify } from '../state/notices.js';
import { count } from '../ui/format.js';
import { BackgroundQuery } from './background-query.js';

/** @import { Diagnostic, Import } from '../../build/engine.js' */

/**
 * @typedef {object} Paste
 * @property {string} name Unique among the pastes.
 * @property {string} text
 * @property {number} bytes
 * @property {string} [data] A file's bytes in base64, if the browser could not decode them.
 */

/** @typedef {{pastes: Paste[], plan?: number, bind?: Record<string, string>}} ImportInput */

/** The engine's limit in the browser. Checking it here avoids reading a larger file at all. */
const MAX_BYTES = 50 << 20;

/** Pastes may contain secrets, so they go in sessionStorage, which survives a reload but not the tab. */
const KEY = 'biplane.pastes';
/** No browser stores much more, and the attempt would freeze the page. */
const MAX_STORED_BYTES = 4 << 20;

/** @param {Paste[]} some */
const bytesOf = (some) => some.reduce((sum, { bytes }) => sum + bytes, 0);

/** @returns {ImportInput} */
function restore() {
  try {
    /** @type {ImportInput} */
    const stored = JSON.parse(sessionStorage.getItem(KEY) ?? '');
    if (stored.pastes.every(({ name, text }) => typeof name === 'string' && typeof text === 'string'))
      return stored;
  } catch {
    // Nothing is stored, or storage is switched off.
  }
  return { pastes: [] };
}

const importInput = signal(restore());
export const pastes = computed(() => importInput.value.pastes);

/** Whether the pastes would survive a reload. */
export const isStored = signal(true);

effect(() => {
  const bytes = bytesOf(pastes.value);
  const latest = importInput.value;
  try {
    sessionStorage.removeItem(KEY);
    if (bytes > 0 && bytes <= MAX_STORED_BYTES) sessionStorage.setItem(KEY, JSON.stringify(latest));
    isStored.value = bytes <= MAX_STORED_BYTES;
  } catch {
    isStored.value = bytes === 0;
  }
});

// The browser asks before it leaves a page whose pastes are in no storage.
effect(() => {
  if (isStored.value) return;
  /** @param {Event} event */
  const ask = (event) => event.preventDefault();
  addEventListener('beforeunload', ask);
  return () => removeEventListener('beforeunload', ask);
});

/** Why the engine refused a paste, which is then not sent again. @type {WeakMap<Paste, Diagnostic[]>} */
const refusals = new WeakMap();

/** @param {Paste} paste */
export const isRefused = (paste) => refusals.has(paste);

/**
 * The engine refuses a whole import because of one bad paste, so this retries without that one.
 * @param {ImportInput} input
 * @param {import('../engine/client.js').Client['call']} call
 * @returns {Promise<Import | null>} Null if no paste is usable.
 */
async function importUsable(input, call) {
  const usable = input.pastes.filter((paste) => !isRefused(paste));
  if (usable.length === 0) return null;
  const sent = usable.map(({ name, text, data }) => (data === undefined ? { name, text } : { name, data }));
  try {
    return await call('import', { ...input, pastes: sent });
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const refused = usable.find(({ name }) => name === error.diagnostics[0]?.data?.file);
    if (refused) {
      refusals.set(refused, error.diagnostics);
      return importUsable(input, call);
    }
    // A binding becomes invalid when another paste renames its scan.
    if (!input.bind || !['unknown-listing', 'unknown-scan'].includes(error.code)) throw error;
    return importUsable({ ...input, bind: undefined }, call);
  }
}

export const importing = new BackgroundQuery(importUsable);
export const imported = computed(() => importing.answered.value?.answer ?? null);

/** What the engine found in a paste, once it has read it. @param {Paste} paste */
export function contentsOf(paste) {
  const { question, answer } = importing.answered.value ?? {};
  return question?.pastes.includes(paste)
    ? answer?.pastes.find(({ name }) => name === paste.name)
    : undefined;
}

/** Why a paste was refused, or else its warnings. @param {Paste} paste */
export function problemsOf(paste) {
  const contents = contentsOf(paste);
  return refusals.get(paste) ?? contents?.diagnostics ?? [];
}

effect(() => {
  const latest = importInput.value;
  untracked(() => importing.ask(latest));
});

/**
 * Reports whether more bytes fit under the limit, and shows a notice if not.
 * @param {string} name
 * @param {number} bytes
 */
function hasRoom(name, bytes) {
  if (bytesOf(pastes.peek()) + bytes <= MAX_BYTES) return true;
  notify('job', {
    text:
      `${name} has ${count(bytes)} bytes and was not added: the page imports up to 50 MiB in all. For a log, keep ` +
      "the lines that grep -E 'plit|aralleli|Expected output' finds. Or use biplane import, which takes 1 GiB.",
  });
  return false;
}

/** @param {(n: number) => string} numbered */
function freeName(numbered) {
  let n = 1;
  while (pastes.peek().some(({ name }) => name === numbered(n))) n++;
  return numbered(n);
}

/** @param {string} name */
const uniqueName = (name) => freeName((n) => (n === 1 ? name : `${name} (${n})`));

/**
 * Replaces the pastes. The chosen plan and listings are kept only if their pastes are.
 * @param {Paste[]} next
 */
function setPastes(next) {
  const { pastes: last, plan, bind = {} } = importInput.peek();
  const job = imported.peek();
  /** @type {(name?: string) => boolean} */
  const stays = (name) => last.some((paste) => paste.name === name && next.includes(paste));
  const listings = job?.listings.filter(({ paste }) => stays(paste)).map(({ name }) => name) ?? [];
  importInput.value = {
    pastes: next,
    // A later paste may be an EXPLAIN, whose plans would take the numbers of a log's.
    plan: job?.kind === 'explain' && job.plans.every(({ paste }) => stays(paste)) ? plan : undefined,
    bind: Object.fromEntries(Object.entries(bind).filter(([, to]) => to === '' || listings.includes(to))),
  };
}

/** @param {Paste} paste */
const add = (paste) => setPastes([...pastes.peek(), paste]);

/** @type {(name: string, text: string) => Paste} */
const pasteOf = (name, text) => ({ name, text: text.replace(/\r\n?/g, '\n'), bytes: new Blob([text]).size });

/**
 * Adds a text. Returns false if it is over the size limit.
 * @param {string} text
 */
export function importText(text, name = freeName((n) => `Paste ${n}`)) {
  const paste = pasteOf(name, text);
  notify('job', null);
  if (!hasRoom('The text', paste.bytes)) return false;
  add(paste);
  return true;
}

/** @param {File[]} files */
export async function importFiles(files) {
  notify('job', null);
  for (const file of files) {
    if (!hasRoom(file.name, file.size)) continue;
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) {
      notify('job', { text: `${file.name} could not be read. Is it a folder?` });
      continue;
    }
    const text = decodeFile(new Uint8Array(bytes));
    const data = text.includes('\0') || text.includes('\ufffd') ? await base64(file) : undefined;
    add({ name: uniqueName(file.name), text, data, bytes: file.size });
  }
}

/** @param {Record<string, string>} texts By name. */
export function importAll(texts) {
  batch(() => {
    for (const [name, text] of Object.entries(texts)) importText(text, name);
  });
}

/** @type {(paste: Paste, text: string) => void} */
export function rewrite(paste, text) {
  const next = pasteOf(paste.name, text);
  if (hasRoom('The new text', next.bytes - paste.bytes))
    setPastes(pastes.peek().map((other) => (other === paste ? next : other)));
}

/** @typedef {{gone: Paste[], before: ImportInput, after: ImportInput}} Removal */

/** Every removal in this visit that has not been put back. */
export const removals = signal(/** @type {Removal[]} */ ([]));

/** @param {Paste[]} gone */
export function remove(gone) {
  const before = importInput.peek();
  setPastes(before.pastes.filter((paste) => !gone.includes(paste)));
  removals.value = [...removals.peek(), { gone, before, after: importInput.peek() }];
}

/** Undoes a removal. If nothing has changed since, the choices of plan and listings return too. @param {Removal} removal */
export function putBack(removal) {
  const { gone, before, after } = removal;
  if (!hasRoom('What was removed', bytesOf(gone))) return;
  batch(() => {
    removals.value = removals.peek().filter((other) => other !== removal);
    if (importInput.peek() === after) importInput.value = before;
    else for (const paste of gone) add({ ...paste, name: uniqueName(paste.name) });
  });
}

/** @param {number} plan */
export function choosePlan(plan) {
  importInput.value = { pastes: pastes.peek(), plan };
}

/**
 * @param {string} scan A vertex or a table.
 * @param {string} listing Empty for no listing.
 */
export function bindListing(scan, listing) {
  const names = imported.peek()?.scans.flatMap(({ vertex, table }) => [vertex, table]) ?? [];
  const valid = Object.entries(importInput.peek().bind ?? {}).filter(([name]) => names.includes(name));
  importInput.value = { ...importInput.peek(), bind: { ...Object.fromEntries(valid), [scan]: listing } };
}
