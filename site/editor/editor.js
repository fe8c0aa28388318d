// The editor as the rest of the page sees it. CodeMirror is two thirds of the first screen's code,
// so it comes in a chunk of its own, which nothing else waits for.

import { effect } from '@preact/signals';
import { activeDocument } from '../state/documents.js';
import { offerReload } from '../state/notices.js';

/** @import { OnPaste } from './view.js' */

/** @type {typeof import('./view.js') | undefined} */
let view;

export const undoEdit = () => view?.undoEdit();
export const redoEdit = () => view?.redoEdit();

/**
 * Starts to fetch the editor, and puts it on the page for as long as the page lives.
 * @param {HTMLElement} parent
 * @param {OnPaste} onPaste
 */
export async function mountEditor(parent, onPaste) {
  /** What controls do to the text meanwhile must be open to Undo too. @type {import('../state/documents.js').TextDocument[]} */
  const missed = [];
  const stop = effect(() => {
    missed.push(activeDocument.value);
  });
  view = await import('./view.js').catch(() => undefined);
  stop();
  if (view) view.mount(parent, missed, onPaste);
  else offerReload('editor', 'The editor could not be loaded. Your text is kept.');
}
