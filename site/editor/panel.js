// The text panel: the editor between its toolbar and its problems.

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { checked } from '../state/current.js';
import { activeDocument, setText } from '../state/documents.js';
import { originalText, saveFile } from '../state/saved-documents.js';
import { button } from '../ui/controls.js';
import { ProblemList } from '../ui/problems.js';
import { mountEditor, redoEdit, undoEdit } from './editor.js';
import { canRedo, canUndo } from './history.js';

/** @import { OnPaste } from './view.js' */

const HEADINGS = {
  draft: 'Draft',
  example: 'Example',
  link: 'From a link',
  import: 'Imported job',
  exercise: 'Exercise',
};

/** @type {(label: string, onClick: () => void, enabled?: boolean) => import('preact').ComponentChild} */
const tool = (label, onClick, enabled = true) =>
  button(label, onClick, { class: 'quiet', disabled: !enabled });

/** @param {{onOpen: () => void}} props */
function Toolbar({ onOpen }) {
  const { kind, title, heading, text } = activeDocument.value;
  const original = originalText(activeDocument.value);
  return h(
    'div',
    { class: 'toolbar' },
    h('h2', { class: 'label' }, heading ?? (kind === 'file' ? title : HEADINGS[kind])),
    tool('Undo', undoEdit, canUndo.value),
    tool('Redo', redoEdit, canRedo.value),
    original !== undefined && tool('Reset', () => setText(original), text !== original),
    tool('Open', onOpen),
    tool('Save', saveFile),
  );
}

/** @param {{onPaste: OnPaste}} props */
function Editor({ onPaste }) {
  const parent = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    mountEditor(/** @type {HTMLDivElement} */ (parent.current), onPaste);
  }, []);
  return h('div', { class: 'editor', ref: parent });
}

const Problems = () =>
  h(
    'div',
    { class: 'text-problems', 'aria-live': 'polite' },
    h(ProblemList, { label: 'Problems', ...checked.value }),
  );

/** @param {{onOpen: () => void, onPaste: OnPaste}} props */
export function TextPanel({ onOpen, onPaste }) {
  return h(
    'section',
    { id: 'text', class: 'text', 'aria-label': 'Text' },
    h(Toolbar, { onOpen }),
    h(Editor, { onPaste }),
    h(Problems, null),
  );
}
