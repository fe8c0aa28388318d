// The ways into the job panel, whose code the first screen does not wait for.

import { effect } from '@preact/signals';
import { plan } from '../dag/state.js';
import { call } from '../engine/engine.js';
import { checked, stale } from '../state/current.js';
import { base64 } from '../state/decode.js';
import { activeDocument, setText } from '../state/documents.js';
import { offerReload } from '../state/notices.js';
import { isPastedJobRoute, route } from '../state/routes.js';
import { lazyView } from '../ui/lazy-view.js';

/** How much of a text is read to tell its kind, in bytes or characters. */
const GLANCE = 2 << 20;

const FAILURE = 'The part of the page that imports and tunes jobs could not be loaded.';

export const LazyJob = lazyView(async () => (await import('./job.js')).JobPanel, 'Loading…', FAILURE);

const loadJob = () => import('./job.js').catch(() => offerReload('job', FAILURE));

/**
 * Returns the kind of job that the engine makes of a paste, or else the code of its refusal.
 * @param {import('../../build/engine.js').Paste} paste
 * @returns {Promise<{kind?: string, code?: string}>}
 */
const recognise = (paste) => call('import', { pastes: [paste] }).catch((refusal) => refusal);

/** @param {File} file */
async function isForJob(file) {
  if (/\.ya?ml$/i.test(file.name)) return false;
  const inPanel = isPastedJobRoute(route.peek());
  // Records may have a column that passes for a listing's.
  if (!inPanel && plan.peek()?.records && /\.(csv|tsv|jsonl|ndjson)$/i.test(file.name)) return false;
  const data = await base64(file.slice(0, GLANCE)).catch(() => '');
  const { kind, code } = await recognise({ data });
  // The lines that matter may come late in a long log.
  const isLongLog = file.size > GLANCE && /^syslog|\.log$/i.test(file.name);
  return kind !== undefined || isLongLog || (inPanel && code !== 'not-a-paste');
}

/**
 * Whether some files are what Hive and Tez printed. Beside the pasted job, all but Biplane's own are.
 * @param {File[]} files
 */
export const areForJob = async (files) => (await Promise.all(files.map(isForJob))).includes(true);

/** @param {File[]} files */
export const sendFiles = async (files) => (await loadJob())?.addFiles(files);

/**
 * Moves a paste from the editor to the job panel, if it has broken the DAG file and can be imported.
 * @param {string} pasted
 * @param {string} before The editor's text without it.
 */
export function divertPaste(pasted, before) {
  const after = activeDocument.peek();
  if (after.kind === 'exercise') return;
  async function divert() {
    const { kind } = await recognise({ text: pasted.slice(0, GLANCE) });
    // Settings may well be meant for the file.
    const job = kind !== undefined && kind !== 'settings' && (await loadJob());
    if (!job || activeDocument.peek() !== after || !job.addText(pasted)) return;
    setText(before);
  }
  effect(function () {
    if (activeDocument.value === after && checked.value.text !== after.text) return;
    this.dispose();
    // A text without problems is stale only if the engine broke down on it, as it might again.
    if (activeDocument.peek() === after && stale.peek() && checked.peek().problems.length > 0) divert();
  });
}
