// The CodeMirror editor. The active document is the source of truth: typing writes to it, and any other
// change to it is applied here as one step of the same undo history.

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
import { Annotation, Compartment, EditorState } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { effect } from '@preact/signals';
import { difference, locator } from '../engine/positions.js';
import { checked } from '../state/current.js';
import { activeDocument, setText } from '../state/documents.js';
import { applyFix } from '../state/edits.js';
import { cursorRequest } from '../state/selection.js';
import { covered } from './covered.js';
import { folding, foldLocked } from './folding.js';
import { help } from './help.js';
import { canRedo, canUndo } from './history.js';
import { followTargets, linking } from './linking.js';
import { foldRequest, readOnly } from './locks.js';
import { keepInParent, keepScroll } from './placement.js';
import { scripting } from './script.js';
import { wrapping } from './wrapping.js';

/** @import { TextDocument } from '../state/documents.js' */

/** @typedef {(pasted: string, textBefore: string) => void} OnPaste */

/** @param {EditorState} state */
function updateUndoState(state) {
  canUndo.value = undoDepth(state) > 0;
  canRedo.value = redoDepth(state) > 0;
}

/** Marks a change made before the editor loaded, which must not be written back to the document. */
const missed = Annotation.define();

const access = new Compartment();
const READ_ONLY = [EditorState.readOnly.of(true), EditorView.editable.of(false)];
const WRITABLE = EditorView.editable.of(true);

const extensions = [
  access.of(WRITABLE),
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
    updateUndoState(state);
    if (!transactions.some((change) => change.annotation(missed))) setText(state.doc.toString());
  }),
  covered,
  linking,
  help,
  scripting,
  folding,
];

/** A phone's keyboard pastes by typing, so a paste is detected by length. No importable text is shorter. */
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
const restoreScroll = keepScroll(view);

export const undoEdit = () => undo(view);
export const redoEdit = () => redo(view);

/** A phone shows the editor only with the next frame. */
export const focusEditor = () => requestAnimationFrame(() => view.focus());

/**
 * @param {import('@preact/signals').Signal<HTMLElement | null>} parent
 * @param {TextDocument[]} earlier The versions of the document while the editor loaded, oldest first.
 * @param {OnPaste} onPaste
 */
export function start(parent, earlier, onPaste) {
  extensions.push(watchPastes(onPaste));
  keepInParent(view, parent, () => restoreScroll(shown));
  for (const version of earlier) show(version, true);
  effect(() => {
    show(activeDocument.value);
    setAccess(readOnly.value ? READ_ONLY : WRITABLE);
    fold();
  });
  effect(underline);
  effect(moveCursor);
  followTargets(view);
}

/** The cursor and history of each document that is not shown. @type {Map<string, EditorState>} */
const inactive = new Map();
let shown = '';

/** @param {TextDocument} next */
function show({ id, text }, isMissed = false) {
  if (id !== shown) {
    if (shown) inactive.set(shown, view.state);
    view.setState(inactive.get(id) ?? EditorState.create({ doc: text, extensions }));
    restoreScroll(id);
    updateUndoState(view.state);
    shown = id;
  }
  const current = view.state.doc.toString();
  if (current === text) return;
  view.dispatch({
    changes: difference(current, text),
    annotations: [isolateHistory.of('full'), missed.of(isMissed)],
  });
}

/** @param {import('@codemirror/state').Extension} wanted */
function setAccess(wanted) {
  if (access.get(view.state) !== wanted) view.dispatch({ effects: access.reconfigure(wanted) });
}

/** A request is dropped if its text has changed since, because its positions are then wrong. */
function fold() {
  const request = foldRequest.value;
  if (!request) return;
  foldRequest.value = null;
  if (request.id === shown && request.text === view.state.doc.toString()) foldLocked(view, request);
}

/** Until the engine has checked the newest text, CodeMirror moves the old underlines along with the edits. */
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
  focusEditor();
}
