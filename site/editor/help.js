// Completion and hover help.

import { autocompletion, insertCompletionText, startCompletion } from '@codemirror/autocomplete';
import { hoverTooltip } from '@codemirror/view';
import { h, render } from 'preact';
import { breakable } from '../names.js';
import { loadPipelines } from '../pipeline/lazy.js';
import { isPipeline } from '../state.js';
import { explain, suggest } from './advice.js';
import { outline } from './outline.js';
import { loadReference } from './reference.js';

/** @import { Completion, CompletionContext } from '@codemirror/autocomplete' */
/** @import { Advice } from './advice.js' */

const currentReference = async () =>
  isPipeline.peek() ? (await loadPipelines())?.reference : loadReference();

/** @param {Advice} advice */
function card({ label, detail, help, notes = [] }) {
  const dom = document.createElement('div');
  dom.className = 'help';
  const lines = [
    h('p', null, h('code', null, breakable(label)), ' ', h('i', null, detail)),
    h('p', null, help),
    notes.map((note) => h('p', { class: 'help-note' }, note)),
  ];
  render(lines, dom);
  return dom;
}

/**
 * @param {Advice} advice
 * @param {boolean} hasColon
 * @param {number} rest How much of the word is after the cursor. It is replaced, but not matched.
 * @returns {Completion}
 */
function completion(advice, hasColon, rest) {
  const { label, detail, help, isKey } = advice;
  return {
    label,
    detail,
    info: help ? () => card(advice) : undefined,
    apply(view, _, from, to) {
      const quoted = /["']/.test(view.state.sliceDoc(from - 1, from));
      const word = quoted || /^[\p{L}\d][\p{L}\d ./_-]*$/u.test(label) ? label : JSON.stringify(label);
      const needsColon = isKey && !hasColon && !quoted;
      view.dispatch(insertCompletionText(view.state, needsColon ? `${word}: ` : word, from, to + rest));
      if (needsColon) startCompletion(view);
    },
  };
}

/** @param {CompletionContext} context */
async function complete({ state, pos, explicit }) {
  const reference = await currentReference();
  const found = reference && suggest(reference, state.doc.toString(), pos);
  if (!found || (found.from === pos && !explicit)) return null;
  const { from, to, hasColon, options } = found;
  // Once a value is typed in full, Enter must start a new line.
  const typed = state.sliceDoc(from, to);
  if (!explicit && options.some(({ label, isKey }) => !isKey && label === typed)) return null;
  return { from, options: options.map((advice) => completion(advice, hasColon, to - pos)) };
}

export const help = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(async ({ state }, offset) => {
    const reference = await currentReference();
    const found = reference && explain(reference, outline(state.doc.toString()), offset);
    return found ? { pos: found.from, end: found.to, create: () => ({ dom: card(found.advice) }) } : null;
  }),
];
