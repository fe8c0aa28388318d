import { h } from 'preact';
import { valueIn } from '../../ui/controls.js';

/**
 * Takes a pasted line of source. A one-line field would join several lines in silence.
 * @param {import('../fields.js').ControlProps} props
 */
export const Quote = ({ answer, onAnswer, aria }) =>
  h('textarea', {
    ...aria,
    class: 'course-quote',
    rows: 2,
    value: answer,
    autocapitalize: 'off',
    spellcheck: false,
    onInput: (/** @type {Event} */ event) => onAnswer(valueIn(event)),
  });
