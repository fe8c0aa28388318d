// The pastes, the choices that they leave open, and the job that the engine makes of them.

import { batch, computed, effect, signal, untracked } from '@preact/signals';
import { EngineError } from '../engine/client.js';
import { base64, decodeFile } from '../state/decode.js';
import { notify } from '../state/notices.js';
import { count } from '../ui/format.js';
import { BackgroundQuery } from './background-query.js';

/** @import { Diagnostic, Import } from '../../build/engine.js' */

/**
 * @typedef {object} Paste
 * @property {string} name No two have the same.
 * @property {string} text
 * @property {number} bytes
 * @property {string} [data] A file's bytes in base64, if the browser could not decode them.
 */

/**
 * @typedef {object} Bundle
 * @property {Paste[]} pastes
 * @property {number} [plan]
 * @property {Record<string, string>} [bind]
 */

/** The engine's limit in the browser. Checking it here spares the tab from reading a larger file. */
const MAX_BYTES = 50 << 20;

/** Pastes may hold secrets, so they outlast a reload but not their tab. */
const KEY = 'biplane.pastes';
/** No browser stores much more, and the attempt would freeze the page. */
const MAX_KEPT = 4 << 20;

/** @param {Paste[]} some */
const bytesOf = (some) => some.reduce((sum, { bytes }) => sum + bytes, 0);

/** @returns {Bundle} */
function restore() {
  try {
    /** @type {Bundle} */
    const kept = JSON.parse(sessionStorage.getItem(KEY) ?? '');
    if (kept.pastes.every(({ name, text }) => typeof name === 'string' && typeof text === 'string'))
      return kept;
  } catch {
    // Nothing is kept, or storage is switched off.
  }
  return { pastes: [] };
}

const bundle = signal(restore());
export const pastes = computed(() => bundle.value.pastes);

/** Whether the pastes would outlast a reload. */
export const kept = signal(true);

effect(() => {
  const bytes = bytesOf(pastes.value);
  const latest = bundle.value;
  try {
    sessionStorage.removeItem(KEY);
    if (bytes > 0 && bytes <= MAX_KEPT) sessionStorage.setItem(KEY, JSON.stringify(latest));
    kept.value = bytes <= MAX_KEPT;
  } catch {
    kept.value = bytes === 0;
  }
});

/** Why the engine refused a paste, which is then not sent again. @type {WeakMap<Paste, Diagnostic[]>} */
export const refusals = new WeakMap();

/**
 * The engine refuses a whole import for one paste, so this asks again without that one.
 * @param {Bundle} of
 * @param {import('../engine/client.js').Client['call']} call
 * @returns {Promise<Import | null>} Null if no paste is of use.
 */
async function importUsable(of, call) {
  const usable = of.pastes.filter((paste) => !refusals.has(paste));
  if (usable.length === 0) return null;
  const sent = usable.map(({ name, text, data }) => (data === undefined ? { name, text } : { name, data }));
  try {
    return await call('import', { ...of, pastes: sent });
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    const blamed = usable.find(({ name }) => name === error.diagnostics[0]?.data?.file);
    if (blamed) {
      refusals.set(blamed, error.diagnostics);
      return importUsable(of, call);
    }
    // A binding lapses when another paste renames its scan.
    if (!of.bind || !['unknown-listing', 'unknown-scan'].includes(error.code)) throw error;
    return importUsable({ ...of, bind: undefined }, call);
  }
}

export const importing = new BackgroundQuery(importUsable);
export const imported = computed(() => importing.answered.value?.answer ?? null);

effect(() => {
  const latest = bundle.value;
  untracked(() => importing.ask(latest));
});

/**
 * Says whether there is room for more, and if not, says so on the page.
 * @param {string} name
 * @param {number} bytes
 */
function hasRoom(name, bytes) {
  if (bytesOf(pastes.peek()) + bytes <= MAX_BYTES) return true;
  notify('job', {
    text:
      `${name} has ${count(bytes)} bytes and was not added: the page imports up to 50 MiB in all. Of a log, keep ` +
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
const nameLike = (name) => freeName((n) => (n === 1 ? name : `${name} (${n})`));

/**
 * Changes the pastes. The choices stay only if what they refer to does.
 * @param {Paste[]} next
 */
function setPastes(next) {
  const { pastes: last, plan, bind = {} } = bundle.peek();
  const job = imported.peek();
  /** @type {(name?: string) => boolean} */
  const stays = (name) => last.some((paste) => paste.name === name && next.includes(paste));
  const listings = job?.listings.filter(({ paste }) => stays(paste)).map(({ name }) => name) ?? [];
  bundle.value = {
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
 * Adds a text, and says whether there was room for it.
 * @param {string} text
 */
export function takeText(text, name = freeName((n) => `Paste ${n}`)) {
  const paste = pasteOf(name, text);
  notify('job', null);
  if (!hasRoom('The text', paste.bytes)) return false;
  add(paste);
  return true;
}

/** @param {File[]} files */
export async function takeFiles(files) {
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
    add({ name: nameLike(file.name), text, data, bytes: file.size });
  }
}

/** @param {Record<string, string>} texts By name. */
export function takeAll(texts) {
  batch(() => {
    for (const [name, text] of Object.entries(texts)) takeText(text, name);
  });
}

/**
 * @param {Paste} paste
 * @param {string} text
 */
export function rewrite(paste, text) {
  const next = pasteOf(paste.name, text);
  if (hasRoom('The new text', next.bytes - paste.bytes))
    setPastes(pastes.peek().map((other) => (other === paste ? next : other)));
}

/**
 * Takes pastes away, and offers to put them back.
 * @param {Paste[]} gone
 */
export function remove(gone) {
  const before = bundle.peek();
  setPastes(before.pastes.filter((paste) => !gone.includes(paste)));
  const after = bundle.peek();
  function perform() {
    notify('removed', null);
    if (bundle.peek() === after) bundle.value = before;
    else for (const paste of gone) add({ ...paste, name: nameLike(paste.name) });
  }
  notify('removed', {
    text: gone.length === 1 ? `${gone[0].name} is removed.` : 'The pastes are removed.',
    action: { label: gone.length === 1 ? 'Put it back' : 'Put them back', perform },
  });
}

/** @param {number} plan */
export function choosePlan(plan) {
  bundle.value = { pastes: pastes.peek(), plan };
}

/**
 * @param {string} scan A vertex or a table.
 * @param {string} listing With "", none.
 */
export function bindListing(scan, listing) {
  const names = imported.peek()?.scans.flatMap(({ vertex, table }) => [vertex, table]) ?? [];
  const standing = Object.entries(bundle.peek().bind ?? {}).filter(([name]) => names.includes(name));
  bundle.value = { ...bundle.peek(), bind: { ...Object.fromEntries(standing), [scan]: listing } };
}
