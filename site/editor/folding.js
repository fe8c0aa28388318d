// Folds the lines that an exercise locks, so that the editor opens on the part to write.

import { codeFolding, foldEffect, foldedRanges, foldKeymap, unfoldEffect } from '@codemirror/language';
import { EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLineGutter, keymap } from '@codemirror/view';
import { locator } from '../engine/positions.js';
import { counted } from '../ui/format.js';

/** @import { Span } from '../engine/positions.js' */

/** A placeholder is taller than a line, so a shorter fold would save no room. */
const MIN_LINES = 3;

/** @type {(state: EditorState, span: Span) => number} */
const countLines = ({ doc }, { from, to }) => doc.lineAt(to).number - doc.lineAt(from).number + 1;

/** The keys and the items' names in some lines of YAML, except those nested in an earlier line. @param {string} text */
function outermostNames(text) {
  const names = [];
  let minIndent = Infinity;
  for (const [, indent, rest] of text.matchAll(/^( *)([^\s#].*)/gm)) {
    if (indent.length > minIndent) continue;
    minIndent = indent.length;
    names.push(...(rest.match(/^\w+(?=:)|(?<=^- \{?name: )[^,}]+/) ?? []));
  }
  return names;
}

/** @type {(state: EditorState, span: Span) => string} */
function describe(state, span) {
  const names = outermostNames(state.sliceDoc(span.from, span.to));
  return `${counted(countLines(state, span), 'locked line')}${names.length > 0 ? `: ${names.join(', ')}` : ''}`;
}

/** @type {(view: EditorView, onclick: (event: Event) => void, description: string) => HTMLElement} */
function placeholderDOM(view, onclick, description) {
  const element = Object.assign(document.createElement('button'), {
    type: 'button',
    className: 'cm-locked',
    textContent: description,
  });
  element.setAttribute('aria-label', `Unfold ${description}`);
  element.addEventListener('click', (event) => {
    onclick(event);
    if (event.detail === 0) view.focus(); // The button had the keyboard's focus, and is gone.
  });
  return element;
}

/** A change that a control or Undo makes in a fold must not stay hidden. */
const unfoldChanges = EditorState.transactionExtender.of(({ startState, changes }) => {
  const folds = foldedRanges(startState).map(changes);
  /** @type {import('@codemirror/state').StateEffect<Span>[]} */
  const effects = [];
  changes.iterChangedRanges((_from, _to, start, end) => {
    folds.between(start, end, (from, to) => {
      effects.push(unfoldEffect.of({ from, to }));
    });
  });
  return effects.length > 0 ? { effects } : null;
});

export const folding = [
  unfoldChanges,
  codeFolding({ preparePlaceholder: describe, placeholderDOM }),
  // Only an exercise makes folds, so the keys that fold are left out.
  keymap.of(foldKeymap.filter(({ key }) => key?.endsWith(']'))),
  highlightActiveLineGutter(),
];

/**
 * Replaces the folds. The cursor goes to the part to write, unless the learner has put it in an unlocked line
 * or has selected text. The folds come from the engine, so they can arrive after the learner has started.
 * @param {EditorView} view
 * @param {import('./locks.js').FoldRequest} request
 */
export function foldLocked(view, { text, locked, start }) {
  const { state } = view;
  const locate = locator(text);
  const spans = locked.map(locate).filter((span) => countLines(state, span) >= MIN_LINES);
  const { head, empty } = state.selection.main;
  const isInUnlockedLine = head > 0 && !spans.some(({ from, to }) => from <= head && head <= to);
  const anchor = start && empty && !isInUnlockedLine ? locate({ start, end: start }).from : head;

  const effects = [EditorView.scrollIntoView(anchor, { y: 'nearest', yMargin: 80 })];
  foldedRanges(state).between(0, state.doc.length, (from, to) => {
    effects.push(unfoldEffect.of({ from, to }));
  });
  view.dispatch({
    selection: empty ? { anchor } : undefined,
    effects: [...effects, ...spans.map((span) => foldEffect.of(span))],
  });
}
