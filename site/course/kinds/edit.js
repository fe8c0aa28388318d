// An edit question. It is answered in the editor, so this shows only the goals and what may be changed.

import { h } from 'preact';
import { setText } from '../../state/documents.js';
import { showPane } from '../../state/panes.js';
import { button } from '../../ui/controls.js';
import { Phrase } from '../parts.js';
import { editing } from '../scenario.js';

/** @param {import('../fields.js').ControlProps} props */
export function Edit({ field, answer, aria, conditions }) {
  const { question, starter, several } = editing.value;
  const open = question === field.id;

  function edit() {
    editing.value = { ...editing.peek(), question: field.id };
    showPane('text');
    // On a phone, the editor can take the focus only once the bottom sheet shows it.
    requestAnimationFrame(() =>
      /** @type {HTMLElement | null} */ (document.querySelector('.cm-content'))?.focus(),
    );
  }

  return h(
    'div',
    { ...aria, class: 'course-edit', 'data-open': open, role: 'group' },
    h('p', { class: 'note' }, h(Phrase, { text: field.lock ?? '' })),
    h(
      'div',
      { class: 'course-edit-actions' },
      button(several && !open ? 'Edit this answer' : 'Edit the text', edit),
      open && answer && answer !== starter && button('Start over', () => setText(starter)),
      several && open && h('span', { class: 'note' }, 'This answer is in the editor.'),
    ),
    // After a check, the feedback replaces the goals.
    conditions.length === 0 &&
      field.goals?.map((text) =>
        h('p', { class: 'course-tick blank' }, h('span', { 'aria-hidden': true }, '○'), h(Phrase, { text })),
      ),
  );
}
