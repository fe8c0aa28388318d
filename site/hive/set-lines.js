// Settings as Hive takes them, to copy, or to write into the DAG file.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { activeDocument, setText } from '../state/documents.js';
import { editSteps } from '../state/edits.js';
import { button } from '../ui/controls.js';
import { breakable } from '../ui/names.js';

/** @import { Change } from '../../build/engine.js' */

/** The changes that were applied last, and the text that they gave. */
const lastApplied = signal(/** @type {{changes: Change[], text: string} | null} */ (null));

/**
 * Whether the editor has the very text that applying some changes gave.
 * @param {{changes: Change[]}} proposal
 */
export const isApplied = ({ changes }) =>
  lastApplied.value?.changes === changes && lastApplied.value.text === activeDocument.value.text;

/** @param {{lines: string[], changes: Change[], text: string, primary?: boolean}} props `text` is what the changes are to. */
export function SetLines({ lines, changes, text, primary }) {
  const block = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  const [said, say] = useState('');
  if (lines.length === 0) return null;

  async function copy() {
    try {
      await navigator.clipboard.writeText(`${lines.join('\n')}\n`);
      say('Copied.');
    } catch {
      if (block.current) getSelection()?.selectAllChildren(block.current);
      say('The browser would not copy them. They are selected, so that you can.');
    }
  }
  async function apply() {
    say('');
    if (await editSteps(() => (activeDocument.peek().text === text ? changes : [])))
      lastApplied.value = { changes, text: activeDocument.peek().text };
  }
  const applied = isApplied({ changes });
  return h(
    'div',
    { class: 'job-lines' },
    h(
      'p',
      { ref: block },
      lines.map((line) => h('code', null, breakable(line))),
    ),
    h(
      'div',
      { class: 'job-actions' },
      button('Copy', copy, { class: primary ? 'primary' : undefined }),
      button(applied ? 'Take back' : 'Apply', applied ? () => setText(text) : apply, {
        disabled: !applied && activeDocument.value.text !== text,
      }),
      h('span', { class: 'note', role: 'status' }, said || (applied && 'Applied to the DAG file.')),
    ),
  );
}
