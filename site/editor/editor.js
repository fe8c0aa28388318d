// The editor as the rest of the page sees it. CodeMirror is two thirds of the first screen's code,
// so it comes in a chunk of its own, which nothing else waits for.

import { effect, signal } from '@preact/signals';
import { notify, panel, setText, sheet } from '../state.js';
import { applyEdits } from './positions.js';

export const canUndo = signal(false);
export const canRedo = signal(false);

/** @type {typeof import('./view.js') | undefined} */
let view;

export const undoEdit = () => view?.undoEdit();
export const redoEdit = () => view?.redoEdit();

/**
 * Starts to fetch the editor, and puts it on the page for as long as the page lives.
 * @param {HTMLElement} parent
 */
export async function mountEditor(parent) {
  /** What controls do to the text meanwhile must be open to Undo too. @type {import('../state.js').Sheet[]} */
  const missed = [];
  const stop = effect(() => {
    missed.push(sheet.value);
  });
  view = await import('./view.js').catch(() => undefined);
  stop();
  if (view) return view.mount(parent, missed);
  // A browser remembers a failed import, so only a reload tries it again.
  notify('editor', {
    text: 'The editor could not be loaded. Your text is kept.',
    action: { label: 'Reload', perform: () => location.reload() },
  });
}

/**
 * Applies a problem's fix, unless the text has changed since the problem was found in it.
 * @param {string} text
 * @param {import('../../build/engine.js').Diagnostic} problem
 */
export function applyFix(text, { fix }) {
  if (fix?.edits && text === sheet.peek().text) setText(applyEdits(text, fix.edits));
}

/**
 * Puts the cursor at the start of a range.
 * @param {import('./positions.js').TextRange} range
 */
export function reveal(range) {
  panel.value = 'text';
  view?.reveal(range);
}
