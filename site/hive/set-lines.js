// Hive's set commands for some changes, to copy or to apply to the DAG file.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { useRef } from 'preact/hooks';
import { activeDocument, setText } from '../state/documents.js';
import { editSteps } from '../state/edits.js';
import { rememberUnedited } from '../state/what-if.js';
import { button } from '../ui/controls.js';
import { breakable } from '../ui/names.js';
import { useCopy } from './copy.js';

/** @import { Change } from '../../build/engine.js' */

/** The changes that were applied last, and the resulting text. */
const lastApplied = signal(/** @type {{changes: Change[], text: string} | null} */ (null));

/**
 * Whether the editor's text is exactly the result of applying a proposal.
 * @param {{changes: Change[]}} proposal
 */
export const isApplied = ({ changes }) =>
  lastApplied.value?.changes === changes && lastApplied.value.text === activeDocument.value.text;

/** @param {{lines: string[], changes: Change[], text: string, primary?: boolean}} props The changes apply to `text`. */
export function SetLines({ lines, changes, text, primary }) {
  const block = useRef(/** @type {HTMLParagraphElement | null} */ (null));
  const { copyButton, outcome } = useCopy(`${lines.join('\n')}\n`, block);
  if (lines.length === 0) return null;

  async function apply() {
    rememberUnedited();
    if (await editSteps(() => (activeDocument.peek().text === text ? changes : [])))
      lastApplied.value = { changes, text: activeDocument.peek().text };
  }
  const applied = isApplied({ changes });
  const commands = lines.map((line) => h('code', null, breakable(line)));
  return h(
    'div',
    { class: 'job-lines' },
    h('p', { ref: block }, commands),
    h(
      'div',
      { class: 'job-actions' },
      copyButton({ class: primary ? 'primary' : undefined }),
      button(applied ? 'Revert' : 'Apply', applied ? () => setText(text) : apply, {
        disabled: !applied && activeDocument.value.text !== text,
      }),
      h('span', { class: 'note', role: 'status' }, outcome || (applied && 'Applied to the DAG file.')),
    ),
  );
}
