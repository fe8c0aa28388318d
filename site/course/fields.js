// One question: its control, and a tick for each of its conditions. A new kind of answer adds its
// control to CONTROLS.

import { h } from 'preact';
import { Edit } from './edit.js';
import { Phrase } from './parts.js';

/** @import { Condition, AnswerField } from '../../build/engine.js' */

/**
 * @typedef {object} ControlProps
 * @property {AnswerField} field
 * @property {string} answer
 * @property {(answer: string) => void} onAnswer
 * @property {boolean} [checked] Whether this answer's ticks are shown.
 * @property {{'aria-labelledby': string, 'aria-describedby': string, 'aria-invalid': boolean}} aria
 */

/** @param {ControlProps} props */
function Typed({ field, answer, onAnswer, aria }) {
  return h(
    'div',
    { class: 'course-typed' },
    h('input', {
      ...aria,
      type: 'text',
      value: answer,
      autocomplete: 'off',
      autocapitalize: 'off',
      spellcheck: false,
      onInput: (/** @type {Event} */ event) => onAnswer(/** @type {HTMLInputElement} */ (event.target).value),
    }),
    h('span', { class: 'note' }, field.names ? `a formula in ${field.names.join(', ')}` : field.unit),
  );
}

/** @param {ControlProps} props */
function Choice({ field, answer, onAnswer, aria }) {
  return h(
    'div',
    { ...aria, class: 'course-options', role: 'radiogroup' },
    field.options?.map(({ id, text = id }) =>
      h(
        'label',
        { key: id },
        h('input', { type: 'radio', name: field.id, checked: answer === id, onChange: () => onAnswer(id) }),
        h(Phrase, { text }),
      ),
    ),
  );
}

/** @type {Record<string, import('preact').FunctionComponent<ControlProps>>} */
const CONTROLS = { number: Typed, formula: Typed, choice: Choice, edit: Edit };

/** @type {Record<string, {mark: string, words: string}>} */
const OUTCOMES = {
  right: { mark: '✓', words: 'Right.' },
  wrong: { mark: '✗', words: 'Not yet.' },
  blank: { mark: '○', words: 'Not answered.' },
  unreadable: { mark: '?', words: 'Not graded.' },
};

/** @param {{condition: Condition}} props */
export function Tick({ condition: { outcome, text, cause = '' } }) {
  const { mark, words } = OUTCOMES[outcome];
  return h(
    'p',
    { class: `course-tick ${outcome}` },
    h('span', { 'aria-hidden': true }, mark),
    h(
      'span',
      null,
      h('strong', null, text && [h(Phrase, { text }), ': '], `${words} `),
      // This cause quotes the learner's own text, which is not Markdown.
      outcome === 'unreadable' ? cause : h(Phrase, { text: cause }),
    ),
  );
}

/** @param {Omit<ControlProps, 'aria'> & {conditions: Condition[]}} props */
export function Question({ field, answer, onAnswer, conditions }) {
  const aria = {
    'aria-labelledby': `ask-${field.id}`,
    'aria-describedby': `ticks-${field.id}`,
    'aria-invalid': conditions.some(({ outcome }) => outcome !== 'right'),
  };
  return h(
    'li',
    null,
    h('p', { id: aria['aria-labelledby'] }, h(Phrase, { text: field.ask })),
    h(CONTROLS[field.kind], { field, answer, onAnswer, aria, checked: conditions.length > 0 }),
    field.source && h('a', { class: 'note', href: field.source.url }, field.source.label),
    h(
      'div',
      { id: aria['aria-describedby'] },
      conditions.map((condition) => h(Tick, { condition })),
    ),
  );
}
