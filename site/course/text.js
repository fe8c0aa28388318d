// A scenario's text, on a page that does not need the editor from the start.

import { useSignalEffect } from '@preact/signals';
import { h } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { placeEditor } from '../editor/editor.js';
import { readOnly } from '../editor/locks.js';
import { replaceText } from '../state/copies.js';
import { activeDocument } from '../state/documents.js';
import { requestedPane, showPane } from '../state/panes.js';
import { button } from '../ui/controls.js';

/** @import { CoursePage } from '../../build/engine.js' */

/**
 * Whether a desktop shows the text. Any request for its pane shows it, such as a link to a line.
 * @param {CoursePage} page
 */
export function useTextPane({ showText = false }) {
  const [shown, setShown] = useState(showText);
  const [earlier] = useState(requestedPane.peek());
  useSignalEffect(() => {
    if (requestedPane.value !== earlier && requestedPane.value?.id === 'text') setShown(true);
  });
  const onClick = () => (shown ? setShown(false) : showPane('text'));
  const toggle = button(shown ? 'Hide the text' : 'Show the text', onClick, {
    class: 'quiet course-desktop',
  });
  return { shown, toggle };
}

/**
 * Offers to undo all edits of a scenario, once there are any.
 * @param {{documentId: string, original: string}} props
 */
export function Restore({ documentId, original }) {
  const { id, text } = activeDocument.value;
  if (id !== documentId || text === original) return null;
  return button('Reset', () => replaceText(original), { class: 'quiet', 'aria-label': 'Reset the text' });
}

/** The text without the editor's tools. It can be read and copied, but not changed. */
export function Listing() {
  useLayoutEffect(() => {
    readOnly.value = true;
    return () => {
      readOnly.value = false;
    };
  }, []);
  return h(
    'section',
    { class: 'text course-listing', 'aria-label': 'Text' },
    h(
      'p',
      null,
      h('span', { class: 'label' }, 'Text'),
      h('span', { class: 'note' }, 'Read-only until you pass'),
    ),
    h('div', { class: 'editor', ref: placeEditor }),
  );
}
