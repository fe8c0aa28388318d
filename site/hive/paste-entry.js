// One paste: what it was taken for, its warnings at their lines, and its text.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { download } from '../state/download.js';
import { button } from '../ui/controls.js';
import { List } from './parts.js';
import { importing, refusals, remove, rewrite } from './pastes.js';

/** @import { Diagnostic } from '../../build/engine.js' */
/** @import { Paste } from './pastes.js' */

/** A longer text would make a text box crawl. */
const MAX_EDITED = 300_000;
const MAX_QUOTED = 200;

/**
 * Returns the start of a line, without cutting a long text into lines.
 * @param {string} text
 * @param {number} line Counts from 1.
 */
function lineOf(text, line) {
  let start = 0;
  for (let n = 1; n < line; n++) {
    start = text.indexOf('\n', start) + 1;
    if (start === 0) return '';
  }
  const [quoted] = text.slice(start, start + MAX_QUOTED).split('\n');
  return quoted.trim() + (quoted.length === MAX_QUOTED ? '…' : '');
}

/** @param {{paste: Paste, problem: Diagnostic}} props */
function Remark({ paste, problem: { severity, message, range } }) {
  const line = range?.start.line;
  return h(
    'div',
    { class: `problem ${severity}` },
    h('p', null, h('strong', { class: 'label' }, severity === 'error' ? 'Not used' : severity), ' ', message),
    line && h('p', { class: 'job-quote note' }, `Line ${line} `, h('samp', null, lineOf(paste.text, line))),
  );
}

/** @param {{paste: Paste}} props */
const Text = ({ paste }) =>
  h('textarea', {
    'aria-label': `Text of ${paste.name}`,
    rows: 10,
    wrap: 'off',
    spellcheck: false,
    defaultValue: paste.text,
    onChange: (/** @type {{currentTarget: HTMLTextAreaElement}} */ { currentTarget }) =>
      rewrite(paste, currentTarget.value),
  });

/** @param {{paste: Paste}} props */
export function PasteEntry({ paste }) {
  const [open, setOpen] = useState(false);
  const { name, text, data } = paste;
  const { question, answer } = importing.answered.value ?? {};
  const found = question?.pastes.includes(paste)
    ? answer?.pastes.find((read) => read.name === name)
    : undefined;
  const problems = refusals.get(paste) ?? found?.diagnostics ?? [];
  /** @type {(label: string, onClick: () => void, more?: object) => import('preact').ComponentChild} */
  const tool = (label, onClick, more) =>
    button(label, onClick, { class: 'quiet', 'aria-label': `${label} ${name}`, ...more });
  function onRemove() {
    document.getElementById('job-view')?.focus({ preventScroll: true });
    remove([paste]);
  }
  return h(
    'li',
    null,
    h(
      'div',
      { class: 'job-entry-head' },
      h('code', null, name),
      text.length <= MAX_EDITED
        ? data === undefined && tool('Edit', () => setOpen(!open), { 'aria-expanded': open })
        : data === undefined && tool('Save', () => download(name, text)),
      tool('Remove', onRemove),
    ),
    h(
      'div',
      { 'aria-live': 'polite' },
      found && h('p', null, found.summary),
      h(List, { class: 'problems', items: problems.map((problem) => h(Remark, { paste, problem })) }),
    ),
    open && [h(Text, { paste }), h('p', { class: 'note' }, 'A change counts once you leave the box.')],
  );
}
