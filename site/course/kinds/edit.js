// The control of an edit. Its answer is typed in the page's editor, so this shows the goals and the lock.

import { h } from 'preact';
import { setText } from '../../state/documents.js';
import { panel } from '../../state/routes.js';
import { button } from '../../ui/controls.js';
import { Phrase } from '../parts.js';
import { editing } from '../scenario.js';

/** @param {import('../fields.js').ControlProps} props */
export function Edit({ field, answer, aria, conditions }) {
  const { question, starter, several } = editing.value;
  const open = question === field.id;

  function edit() {
    editing.value = { ...editing.peek(), question: field.id };
    panel.value = 'text';
    // The editor can take the focus only once a phone's document shows it.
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
      several && open && h('span', { class: 'note' }, 'The editor holds this answer.'),
    ),
    // After a check, the ticks stand in for the goals.
    conditions.length === 0 &&
      field.goals?.map((text) =>
        h('p', { class: 'course-tick blank' }, h('span', { 'aria-hidden': true }, '○'), h(Phrase, { text })),
      ),
  );
}
