// Opens the link in the page's fragment, which has the same form as a shared one.

import { batch, effect, signal, untracked } from '@preact/signals';
import { decodeLink, LinkError } from '../share/link.js';
import { restoreState } from '../share/page-state.js';
import { latestRun } from '../state/current.js';
import { openDocument, source } from '../state/documents.js';
import { expectFilesOfLink } from '../state/missing-files.js';
import { playhead, speed } from '../state/replay.js';
import { SHARE_PREFIX } from '../state/routes.js';
import { startRun } from '../state/runner.js';

/** A longer run is replayed faster, since the page has no control for the speed. In milliseconds. */
const MAX_REPLAY_TIME = 20_000;

/** The link's contents, as its author left them. */
export const shared = signal(/** @type {import('../share/link.js').Shared | null} */ (null));

/** Why the link cannot be opened. */
export const linkError = signal('');

/** The text that was last run, or that the link opened with. */
let lastText = '';

export async function openLink() {
  const { hash } = location;
  try {
    if (!hash.startsWith(`#${SHARE_PREFIX}`)) throw new LinkError('This address has no figure in it.');
    const decoded = await decodeLink(hash.slice(1));
    if (location.hash !== hash) return;
    show(decoded, `link/${hash}`);
    // A run waits for the planner, which starts once the link is open.
    restoreState(decoded, { show: false });
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    if (location.hash === hash) linkError.value = error.message;
  }
}

/** @type {(decoded: import('../share/link.js').Shared, id: string) => void} */
const show = (decoded, id) =>
  batch(() => {
    const { text, edited } = decoded;
    lastText = text;
    openDocument({ id, kind: 'link', title: 'From a link', text, original: text, editedBySender: edited });
    expectFilesOfLink(decoded.files ?? []);
    playhead.value = decoded.playhead ?? 0;
    shared.value = decoded;
    linkError.value = '';
  });

/** The page has no Run button, so a link that has a playhead is run again after each change. */
export function keepRunCurrent() {
  effect(() => {
    if (source.value.text === lastText) return;
    lastText = source.value.text;
    if (shared.peek()?.playhead !== undefined) untracked(() => startRun({ at: playhead.value, show: false }));
  });
  effect(() => {
    speed.value = Math.max(1, (latestRun.value?.duration ?? 0) / MAX_REPLAY_TIME);
  });
}
