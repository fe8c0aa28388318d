// Makes a link to the page's state, and restores the state from a link.

import { effect, untracked } from '@preact/signals';
import { latestRun } from '../state/current.js';
import { activeDocument, openDocument, source } from '../state/documents.js';
import { notify } from '../state/notices.js';
import { playhead } from '../state/replay.js';
import { route, SHARE_PREFIX } from '../state/routes.js';
import { startRun } from '../state/runner.js';
import { openShared } from '../state/saved-documents.js';
import { select, selection } from '../state/selection.js';
import { decodeLink, encodeLink, LinkError } from './link.js';

/** Whether an exercise hides an answer, which a link to its text alone would give away. */
export const isMasked = () => Object.keys(activeDocument.peek().extra?.mask ?? {}).length > 0;

/** Returns a URL with the current text, selection and playhead. */
export async function linkToText() {
  const shared = await encodeLink({
    text: activeDocument.peek().text,
    selection: selection.peek() ?? undefined,
    playhead: latestRun.peek()?.source.text === source.peek().text ? playhead.peek() : undefined,
  });
  return new URL(`#${shared}`, location.href).href;
}

export function followLinks() {
  effect(() => {
    const path = route.value;
    if (path.startsWith(SHARE_PREFIX)) untracked(() => follow(path));
  });
}

/** @param {string} path */
async function follow(path) {
  try {
    const shared = await decodeLink(path);
    if (route.peek() !== path) return;
    openShared(shared.text);
    // The selection and the playhead are those of the link's own text, not of an edited copy.
    if (activeDocument.peek().text !== shared.text) return;
    select(shared.selection ?? null);
    if (shared.playhead !== undefined) await runTo(shared.playhead);
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    if (route.peek() !== path) return;
    openDocument(null);
    notify('route', { text: `${error.message} This is your draft, as you left it.` });
  }
}

/** @param {number} time */
async function runTo(time) {
  const { text } = source.peek();
  await startRun();
  const ran = latestRun.peek();
  if (ran?.source.text === text) playhead.value = Math.max(0, Math.min(time, ran.duration));
}
