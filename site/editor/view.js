// The CodeMirror editor. The state's sheet is the truth: typing writes to it, and any other change
// to it arrives here as one step of the same undo history.

import {
  defaultKeymap,
  history,
  historyKeymap,
  isolateHistory,
  redo,
  redoDepth,
  undo,
  undoDepth,
} from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { syntaxHighlighting } from '@codemirror/language';
import { diagnosticCount, setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { effect } from '@preact/signals';
import { divertPaste } from '../job/lazy.js';
import { checked, setText, sheet } from '../state.js';
import { applyFix, canRedo, canUndo } from './editor.js';
import { help } from './help.js';
import { followTargets, linking } from './linking.js';
import { difference, locator } from './positions.js';
import { scripting } from './script.js';
import { wrapping } from './wrapping.js';

/** @import { Sheet } from '../state.js' */
/** @import { TextRange } from './positions.js' */

/** @param {EditorState} state */
function noteHistory(state) {
  canUndo.value = undoDepth(state) > 0;
  canRedo.value = redoDepth(state) > 0;
}

/** Marks a change from before the editor arrived, which must not take the sheet back. */
const missed = Annotation.define();

/** A phone's keyboard pastes by typing, so length tells a paste. None that is worth importing is shorter. */
const LEAST_PASTED = 60;

const extensions = [
  lineNumbers(),
  history(),
  highlightSpecialChars(),
  keymap.of([...defaultKeymap, ...historyKeymap]),
  yaml(),
  syntaxHighlighting(classHighlighter),
  wrapping,
  EditorView.contentAttributes.of({ 'aria-label': 'DAG file', tabindex: '0' }),
  // A dropped file is opened by the page, not pasted.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
  EditorView.updateListener.of(({ docChanged, state, transactions }) => {
    if (!docChanged) return;
    noteHistory(state);
    if (!transactions.some((change) => change.annotation(missed))) setText(state.doc.toString());
  }),
  EditorView.updateListener.of(({ startState, transactions }) => {
    for (const { changes } of transactions.filter((change) => change.isUserEvent('input'))) {
      changes.iterChanges((_from, _to, _start, _end, inserted) => {
        if (inserted.length >= LEAST_PASTED) divertPaste(inserted.toString(), startState.doc.toString());
      });
    }
  }),
  linking,
  help,
  scripting,
];

const view = new EditorView();

export const undoEdit = () => undo(view);
export const redoEdit = () => redo(view);

/**
 * @param {HTMLElement} parent
 * @param {Sheet[]} earlier What the sheet has been so far, oldest first.
 */
export function mount(parent, earlier) {
  parent.append(view.dom);
  for (const held of earlier) show(held, true);
  effect(() => show(sheet.value));
  effect(underline);
  followTargets(view);
  // A list of problems takes its room from the editor, and must not cover the line being typed.
  new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true })).observe(parent);
}

/** The sheets that are put away, each with its cursor and history. @type {Map<string, EditorState>} */
const shelf = new Map();
let shown = '';

/** @param {Sheet} next */
function show({ id, text }, late = false) {
  if (id !== shown) {
    if (shown) shelf.set(shown, view.state);
    view.setState(shelf.get(id) ?? EditorState.create({ doc: text, extensions }));
    view.scrollDOM.scrollTo(0, 0);
    noteHistory(view.state);
    shown = id;
  }
  const held = view.state.doc.toString();
  if (held === text) return;
  view.dispatch({
    changes: difference(held, text),
    annotations: [isolateHistory.of('full'), missed.of(late)],
  });
}

/** Until the engine has seen the newest text, CodeMirror moves the old underlines along with it. */
function underline() {
  const { text, problems } = checked.value;
  if (text !== sheet.value.text) return;
  const locate = locator(text);
  const marks = problems.flatMap((problem) => {
    const { range, severity, message, fix } = problem;
    if (!range) return [];
    const actions = fix?.edits ? [{ name: fix.title, apply: () => applyFix(text, problem) }] : [];
    return [{ ...locate(range), severity: /** @type {'error' | 'warning'} */ (severity), message, actions }];
  });
  if (marks.length > 0 || diagnosticCount(view.state) > 0) view.dispatch(setDiagnostics(view.state, marks));
}

/** @param {TextRange} range */
export function reveal(range) {
  const { from } = locator(sheet.peek().text)(range);
  view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
  // A phone shows the editor only with the next frame.
  requestAnimationFrame(() => view.focus());
}
