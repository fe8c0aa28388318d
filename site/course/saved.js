// The progress that this browser holds.

import { signal } from '@preact/signals';
import { notify } from '../state/notices.js';
import { Progress, standing } from './progress.js';

/** @import { CoursePage } from '../../build/engine.js' */

const told = new Set();

/** @param {string} text */
function warnOnce(text) {
  if (told.has(text)) return;
  told.add(text);
  // Views read progress while they render, which is no time to change the page's state.
  queueMicrotask(() => notify('progress', { text }));
}

/** Counts the changes to progress, in this tab or another. */
const revision = signal(0);
const changed = () => {
  revision.value = revision.peek() + 1;
};
addEventListener('storage', changed);

export const progress = new Progress(() => localStorage, warnOnce, changed);

/**
 * A view that asks is drawn again when progress changes.
 * @param {CoursePage} page
 */
export function standingOf({ id }) {
  revision.value;
  return standing(progress.get(id));
}

/** @param {CoursePage[]} pages */
export function tally(pages) {
  const exercises = pages.filter(({ kind }) => kind === 'exercise');
  return `${exercises.filter((page) => standingOf(page) === 'solved').length} of ${exercises.length} solved`;
}
