// Changes to the text that a control makes. Each is one step of the undo history.

import { computed } from '@preact/signals';
import { EngineError } from '../engine/client.js';
import { call } from '../engine/engine.js';
import { applyEdits } from '../engine/positions.js';
import { latestPlan } from './current.js';
import { activeDocument, setText } from './documents.js';
import { notify, reportEngineError } from './notices.js';
import { entriesOf } from './yaml/entries.js';

/** @import { Change } from './yaml/changes.js' */

/** What the text in the editor declares. */
export const entries = computed(() => entriesOf(activeDocument.value.text));

/** Whether the text has nothing but comments. */
export const isBlank = computed(() => !/^[ \t]*[^\s#]/m.test(activeDocument.value.text));

/** Shows why a control changed nothing. The next edit removes the notice. @param {string} text */
export const refuseEdit = (text) => notify('edit', { text });

/** The end of the queue of edits. */
let edits = Promise.resolve(false);

/** @param {Change} change */
export const editText = (change) => editSteps(() => [change]);

/**
 * Applies changes, all or none, as one step of the undo history. Resolves to whether the text changed.
 * @param {() => Change[]} changes Called once earlier edits are in the text.
 */
export function editSteps(changes) {
  edits = edits
    .then(async () => {
      const before = activeDocument.peek();
      // The controls belong to the figure, which may still show another document's plan.
      const shownId = latestPlan.peek()?.documentId ?? before.id;
      if (shownId !== before.id) return false;
      let { text } = before;
      for (const change of changes())
        text = applyEdits(text, (await call('edit', { text, ...change })).edits);
      if (activeDocument.peek() !== before) return false;
      setText(text);
      return text !== before.text;
    })
    .catch((error) => {
      const isRefusal = error instanceof EngineError && error.problems.length > 0;
      if (isRefusal) refuseEdit(`The text was not changed. ${error.message}`);
      else reportEngineError(error);
      return false;
    });
  return edits;
}

/**
 * Applies a problem's fix, unless the text has changed since the problem was found in it.
 * @param {string} text
 * @param {import('../../build/engine.js').Diagnostic} problem
 */
export function applyFix(text, { fix }) {
  if (fix?.edits && text === activeDocument.peek().text) setText(applyEdits(text, fix.edits));
}
