// The text panel: the editor between its toolbar and its problems.

import { h } from 'preact';
import { activeDocument } from '../state/documents.js';
import { originalText, resetDocument, saveFile } from '../state/saved-documents.js';
import { button } from '../ui/controls.js';
import { placeEditor, redoEdit, undoEdit } from './editor.js';
import { canRedo, canUndo } from './history.js';
import { Problems } from './problems.js';

/** @typedef {{onOpen?: () => void}} TextPanelProps Without `onOpen` there is no Open button. */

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

/** @param {TextPanelProps} props */
function Toolbar({ onOpen }) {
  const { kind, title, heading, text } = activeDocument.value;
  const original = originalText(activeDocument.value);
  return h(
    'div',
    { class: 'toolbar' },
    h('h2', { class: 'label' }, heading ?? (kind === 'file' ? title : HEADINGS[kind])),
    tool('Undo', undoEdit, canUndo.value),
    tool('Redo', redoEdit, canRedo.value),
    original !== undefined && tool('Reset', resetDocument, text !== original),
    onOpen && tool('Open', onOpen),
    tool('Save', saveFile),
  );
}

/** @param {TextPanelProps} props */
export function TextPanel({ onOpen }) {
  return h(
    'section',
    { id: 'text', class: 'text', 'aria-label': 'Text' },
    h(Toolbar, { onOpen }),
    h('div', { class: 'editor', ref: placeEditor }),
    h(Problems, null),
  );
}
