// Keeps a copy of a text that is about to be replaced. A copy is a saved file like any other.

import { nameOfCopy, nameOfText } from './document-names.js';
import { activeDocument, isMasked, setText } from './documents.js';
import { notify } from './notices.js';
import { idsInStorage, savedAs, tryStore } from './saved-texts.js';

/** @import { TextDocument } from './documents.js' */

const QUESTION = 'Replace your edited text? Undo can bring it back until you close or reload this page.';

/**
 * Returns whether a document's text may be replaced: a copy is saved, or else the user has agreed.
 * @param {TextDocument} document
 */
export function keepCopy({ kind, title, text }) {
  if (text.trim() === '') return true;
  const name = freeName(kind === 'file' ? title : `${nameOfText(text)}.yaml`, text);
  const failure = tryStore(`file/${name}`, text);
  if (failure) return confirm(`${failure}, so no copy can be kept. ${QUESTION}`);
  function perform() {
    notify('copy', null);
    location.hash = `/file/${encodeURIComponent(name)}`;
  }
  notify('copy', {
    text: `Your edited text is kept as “${name}”, among the saved documents under Examples.`,
    action: { label: 'Open the copy', perform },
  });
  return true;
}

/**
 * The first name for a copy of a file that no other text has.
 * @type {(fileName: string, text: string) => string}
 */
function freeName(fileName, text) {
  const taken = new Set(idsInStorage());
  for (let n = 1; ; n++) {
    const name = nameOfCopy(fileName, n);
    const id = `file/${name}`;
    if (name !== fileName && (!taken.has(id) || savedAs(id).text === text)) return name;
  }
}

/**
 * Replaces the open document's text, which the user has edited, and keeps a copy of it.
 * @param {string} text
 */
export function replaceText(text) {
  const edited = activeDocument.peek();
  if (text === edited.text) return;
  // A copy would open without the exercise's mask.
  if (isMasked.peek() ? confirm(QUESTION) : keepCopy(edited)) setText(text);
}
