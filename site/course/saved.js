// The progress saved in this browser.

import { signal } from '@preact/signals';
import { notify } from '../state/notices.js';
import { Progress, pageStatus } from './progress.js';
import { Visits } from './visits.js';

/** @import { CoursePage } from '../../build/engine.js' */

const warned = new Set();

/** @param {string} text */
function warnOnce(text) {
  if (warned.has(text)) return;
  warned.add(text);
  // Views read progress while they render, and state must not change during a render.
  queueMicrotask(() => notify('progress', { text }));
}

/** Counts the changes to progress, in this tab or another. */
const revision = signal(0);
const changed = () => {
  revision.value = revision.peek() + 1;
};
addEventListener('storage', changed);

export const progress = new Progress(() => localStorage, warnOnce, changed);
export const visits = new Visits(() => localStorage, changed);

/**
 * A view that calls this is rendered again when progress changes.
 * @param {CoursePage} page
 */
export function statusOf({ id }) {
  revision.value;
  return pageStatus(progress.get(id));
}

/** @param {CoursePage[]} pages */
export function solvedSummary(pages) {
  const exercises = pages.filter(({ kind }) => kind === 'exercise');
  return `${exercises.filter((page) => statusOf(page) === 'solved').length} of ${exercises.length} solved`;
}
