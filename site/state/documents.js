// The document in the editor: the draft, or another one that is open in front of it.

import { batch, computed, signal } from '@preact/signals';
import { closeRun } from './current.js';
import { hover, selection } from './selection.js';

/** @import { Binding } from '../../build/engine.js' */

/**
 * A text that the editor can hold.
 * @typedef {object} TextDocument
 * @property {string} id Tells documents apart: each has an undo history of its own.
 * @property {'draft' | 'example' | 'file' | 'link' | 'import' | 'exercise'} kind The course saves an exercise's text itself.
 * @property {string} title
 * @property {string} [heading] Stands over the editor, in place of the kind.
 * @property {string} text
 * @property {Record<string, unknown>} [extra] Further Document fields, sent with every request.
 */

/** The learner's own DAG. Nothing but their edits changes it. */
export const draft = signal(
  /** @type {TextDocument} */ ({ id: 'draft', kind: 'draft', title: 'Your draft', text: '' }),
);

/** The document that lies over the draft, if one does. */
const inFront = signal(/** @type {TextDocument | null} */ (null));

/** The document in the editor. */
export const activeDocument = computed(() => inFront.value ?? draft.value);

/** The files that are bound to each document's inputs, by its id and their names. */
export const bound = signal(/** @type {Record<string, Record<string, Binding>>} */ ({}));

/** The document as the engine's Document: spread it into a request. */
export const source = computed(() => {
  const { id, extra, text } = activeDocument.value;
  const inputs = bound.value[id] ?? {};
  return { ...extra, ...(Object.keys(inputs).length > 0 && { inputs }), text };
});

/**
 * Changes the text of the document in the editor, as one step that can be undone.
 * @param {string} text
 */
export function setText(text) {
  const holder = inFront.peek() ? inFront : draft;
  if (text !== activeDocument.peek().text) holder.value = { ...activeDocument.peek(), text };
}

/**
 * Lays a document over the draft, or with null goes back to the draft. Opening the id that is already
 * open changes its text and extra fields, and keeps the selection and the undo history.
 * @param {TextDocument | null} next
 */
export function openDocument(next) {
  batch(() => {
    if (next?.id !== inFront.peek()?.id) {
      selection.value = null;
      hover.value = null;
      closeRun();
    }
    inFront.value = next;
  });
}
