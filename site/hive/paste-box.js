// The ways to add a text: the box, the file chooser, the sample, and a paste anywhere on the screen.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { button, valueIn } from '../ui/controls.js';
import { openFileChooser } from '../ui/file-chooser.js';
import { followsPastes } from './document.js';
import { importAll, importFiles, importText, pastes } from './pastes.js';
import { SAMPLE } from './sample.js';

/** Text that is typed but not yet added. It survives a visit to another screen. */
const typed = signal('');

/** Adds the clipboard's text or files, if it has any. @param {ClipboardEvent} event */
function addClipboard(event) {
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData('text/plain') ?? '';
  if (text.trim()) importText(text);
  else if (files.length > 0) importFiles(files);
  else return;
  event.preventDefault();
}

/** Makes a paste outside any field add to the pasted job. */
export function usePasteAnywhere() {
  useEffect(() => {
    /** @param {ClipboardEvent} event */
    function onPaste(event) {
      const fields = 'input, textarea, [contenteditable], dialog';
      const inField = event.target instanceof Element && event.target.closest(fields);
      if (followsPastes.peek() && !inField) addClipboard(event);
    }
    addEventListener('paste', onPaste);
    return () => removeEventListener('paste', onPaste);
  }, []);
}

const chooseFiles = () => openFileChooser(importFiles, { multiple: true });

/** @param {{isFirst?: boolean}} props */
export function PasteBox({ isFirst }) {
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    if (importText(typed.value)) typed.value = '';
  }
  const hasText = typed.value.trim() !== '';
  return h(
    'form',
    { class: 'job-paste-box', onSubmit },
    h('textarea', {
      id: 'job-paste-box',
      'aria-label': 'Text to import',
      placeholder: isFirst ? 'Paste here, or drop files on the page' : 'Paste more here, or drop files',
      rows: 3,
      wrap: hasText ? 'off' : 'soft',
      spellcheck: false,
      value: typed.value,
      onInput: (/** @type {Event} */ event) => {
        typed.value = valueIn(event);
      },
      // A long log would make the box slow, so a paste into the empty box is added directly.
      onPaste: hasText ? undefined : addClipboard,
    }),
    h(
      'div',
      { class: 'job-actions' },
      button('Choose files', chooseFiles),
      pastes.value.length === 0 && button('Try a sample', () => importAll(SAMPLE)),
      h('button', { type: 'submit', class: 'primary', hidden: !hasText }, 'Add'),
    ),
  );
}
