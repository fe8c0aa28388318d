// Completion and hover help.

import { autocompletion, insertCompletionText, startCompletion } from '@codemirror/autocomplete';
import { hoverTooltip } from '@codemirror/view';
import { h, render } from 'preact';
import { textKind } from '../state/current.js';
import { outline } from '../state/yaml/outline.js';
import { breakable } from '../ui/names.js';
import { explain, suggest } from './completion.js';

/** @import { Completion, CompletionContext } from '@codemirror/autocomplete' */
/** @import { Suggestion } from './completion.js' */

/** @param {Suggestion} suggestion */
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
 * @param {Suggestion} suggestion
 * @param {boolean} hasColon
 * @param {number} rest The length of the word's part after the cursor, which is replaced but not matched.
 * @returns {Completion}
 */
function completion(suggestion, hasColon, rest) {
  const { label, detail, help, isKey } = suggestion;
  return {
    label,
    detail,
    info: help ? () => card(suggestion) : undefined,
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
  const language = await textKind.peek()?.loadLanguage();
  const found = language && suggest(language, state.doc.toString(), pos);
  if (!found || (found.from === pos && !explicit)) return null;
  const { from, to, hasColon, options } = found;
  // Once a value is typed in full, Enter must start a new line.
  const typed = state.sliceDoc(from, to);
  if (!explicit && options.some(({ label, isKey }) => !isKey && label === typed)) return null;
  return { from, options: options.map((suggestion) => completion(suggestion, hasColon, to - pos)) };
}

export const help = [
  autocompletion({ override: [complete], icons: false }),
  hoverTooltip(async ({ state }, offset) => {
    const language = await textKind.peek()?.loadLanguage();
    const found = language && explain(language.reference, outline(state.doc.toString()), offset);
    return found ? { pos: found.from, end: found.to, create: () => ({ dom: card(found.suggestion) }) } : null;
  }),
];
