// The text panel: the editor between its toolbar and its problems.

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { ProblemList } from '../problems.js';
import { chooseFile, saveFile } from '../sheets/files.js';
import { originalText } from '../sheets/sheets.js';
import { checked, setText, sheet } from '../state.js';
import { canRedo, canUndo, mountEditor, redoEdit, undoEdit } from './editor.js';

const HEADINGS = {
  draft: 'Draft',
  example: 'Example',
  link: 'From a link',
  import: 'Imported job',
  exercise: 'Exercise',
};

/**
 * @param {string} label
 * @param {() => void} onClick
 */
const tool = (label, onClick, enabled = true) =>
  h('button', { type: 'button', class: 'quiet', disabled: !enabled, onClick }, label);

function Toolbar() {
  const { kind, title, heading, text } = sheet.value;
  const original = originalText(sheet.value);
  return h(
    'div',
    { class: 'toolbar' },
    h('h2', { class: 'label' }, heading ?? (kind === 'file' ? title : HEADINGS[kind])),
    tool('Undo', undoEdit, canUndo.value),
    tool('Redo', redoEdit, canRedo.value),
    original !== undefined && tool('Reset', () => setText(original), text !== original),
    tool('Open', chooseFile),
    tool('Save', saveFile),
  );
}

function Editor() {
  const parent = useRef(/** @type {HTMLDivElement | null} */ (null));
  useLayoutEffect(() => {
    mountEditor(/** @type {HTMLDivElement} */ (parent.current));
  }, []);
  return h('div', { class: 'editor', ref: parent });
}

function Problems() {
  return h(
    'div',
    { class: 'text-problems', 'aria-live': 'polite' },
    h(ProblemList, { label: 'Problems', ...checked.value }),
  );
}

export function TextPanel() {
  return h(
    'section',
    { id: 'text', class: 'text', 'aria-label': 'Text' },
    h(Toolbar, null),
    h(Editor, null),
    h(Problems, null),
  );
}
