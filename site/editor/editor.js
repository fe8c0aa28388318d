// The editor's interface to the rest of the page. CodeMirror is two thirds of the first screen's code,
// so it is loaded as a separate chunk, which nothing else waits for.

import { effect, signal } from '@preact/signals';
import { activeDocument } from '../state/documents.js';
import { offerReload } from '../state/notices.js';

/** @type {typeof import('./view.js') | undefined} */
let view;

export const undoEdit = () => view?.undoEdit();
export const redoEdit = () => view?.redoEdit();
export const focusEditor = () => view?.focusEditor();

/** The element that shows the editor, while the screen has one. */
const editorParent = signal(/** @type {HTMLElement | null} */ (null));

/** A `ref` for that element. @param {HTMLElement | null} element */
export function placeEditor(element) {
  editorParent.value = element;
}

/**
 * Loads the editor. It keeps the undo history, so it follows the document even while no screen shows it.
 * The download starts once a screen has an editor pane or the engine is ready, so it does not delay a lesson.
 * @param {import('./view.js').OnPaste} onPaste
 * @param {import('@preact/signals').ReadonlySignal<boolean>} engineReady
 */
export async function startEditor(onPaste, engineReady) {
  /** Edits made while the editor loads must be undoable too. @type {import('../state/documents.js').TextDocument[]} */
  const missed = [];
  const stop = effect(() => {
    missed.push(activeDocument.value);
  });
  await new Promise((resolve) => {
    effect(() => {
      if (editorParent.value || engineReady.value) resolve(null);
    });
  });
  view = await import('./view.js').catch(() => undefined);
  stop();
  if (view) view.start(editorParent, missed, onPaste);
  else offerReload('editor', 'The editor could not be loaded. Your text is kept.');
}
