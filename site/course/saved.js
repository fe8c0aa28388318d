// The progress that this browser holds.

import { notify } from '../state.js';
import { Progress } from './progress.js';

const told = new Set();

/** @param {string} text */
function warnOnce(text) {
  if (told.has(text)) return;
  told.add(text);
  // Views read progress while they render, which is no time to change the page's state.
  queueMicrotask(() => notify('progress', { text }));
}

export const progress = new Progress(() => localStorage, warnOnce);
