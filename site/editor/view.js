// The CodeMirror editor. The state's document is the truth: typing writes to it, and any other change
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
import { difference, locator } from '../engine/positions.js';
import { checked } from '../state/current.js';
import { activeDocument, setText } from '../state/documents.js';
import { applyFix } from '../state/edits.js';
import { cursorRequest } from '../state/selection.js';
import { help } from './help.js';
import { canRedo, canUndo } from './history.js';
import { followTargets, linking } from './linking.js';
import { scripting } from './script.js';
import { wrapping } from './wrapping.js';

/** @import { TextDocument } from '../state/documents.js' */

/** @typedef {(pasted: string, textBefore: string) => void} OnPaste */

/** @param {EditorState} state */
function noteHistory(state) {
  canUndo.value = undoDepth(state) > 0;
  canRedo.value = redoDepth(state) > 0;
}

/** Marks a change from before the editor arrived, which must not take the document back. */
const missed = Annotation.define();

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
  linking,
  help,
  scripting,
];

/** A phone's keyboard pastes by typing, so length tells a paste. None that is worth importing is shorter. */
const MIN_PASTE_LENGTH = 60;

/** @param {OnPaste} onPaste */
const watchPastes = (onPaste) =>
  EditorView.updateListener.of(({ startState, transactions }) => {
    for (const { changes } of transactions.filter((change) => change.isUserEvent('input'))) {
      changes.iterChanges((_from, _to, _start, _end, inserted) => {
        if (inserted.length >= MIN_PASTE_LENGTH) onPaste(inserted.toString(), startState.doc.toString());
      });
    }
  });

const view = new EditorView();

export const undoEdit = () => undo(view);
export const redoEdit = () => redo(view);

/**
 * @param {HTMLElement} parent
 * @param {TextDocument[]} earlier What the document has been so far, oldest first.
 * @param {OnPaste} onPaste
 */
export function mount(parent, earlier, onPaste) {
  extensions.push(watchPastes(onPaste));
  parent.append(view.dom);
  for (const held of earlier) show(held, true);
  effect(() => show(activeDocument.value));
  effect(underline);
  effect(moveCursor);
  followTargets(view);
  // A list of problems takes its room from the editor, and must not cover the line being typed.
  new ResizeObserver(() => view.hasFocus && view.dispatch({ scrollIntoView: true })).observe(parent);
}

/** The documents that are put away, each with its cursor and history. @type {Map<string, EditorState>} */
const inactive = new Map();
let shown = '';

/** @param {TextDocument} next */
function show({ id, text }, late = false) {
  if (id !== shown) {
    if (shown) inactive.set(shown, view.state);
    view.setState(inactive.get(id) ?? EditorState.create({ doc: text, extensions }));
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
  if (text !== activeDocument.value.text) return;
  const locate = locator(text);
  const marks = problems.flatMap((problem) => {
    const { range, severity, message, fix } = problem;
    if (!range) return [];
    const actions = fix?.edits ? [{ name: fix.title, apply: () => applyFix(text, problem) }] : [];
    return [{ ...locate(range), severity: /** @type {'error' | 'warning'} */ (severity), message, actions }];
  });
  if (marks.length > 0 || diagnosticCount(view.state) > 0) view.dispatch(setDiagnostics(view.state, marks));
}

function moveCursor() {
  const range = cursorRequest.value;
  if (!range) return;
  cursorRequest.value = null;
  const { from } = locator(activeDocument.peek().text)(range);
  view.dispatch({ selection: { anchor: from }, scrollIntoView: true });
  // A phone shows the editor only with the next frame.
  requestAnimationFrame(() => view.focus());
}
