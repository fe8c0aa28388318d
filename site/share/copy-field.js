import { h } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { copyMessage, copyOrSelect } from '../ui/clipboard.js';
import { button } from '../ui/controls.js';

/**
 * @typedef {object} CopyFieldProps
 * @property {string} label
 * @property {string} value Empty while it is being made.
 * @property {string} copyLabel
 * @property {boolean} [primary]
 * @property {number} [rows] With this, the field has several lines.
 * @property {import('preact').ComponentChildren} [children] Further actions.
 */

/** A read-only text, and a button that copies it. @param {CopyFieldProps} props */
export function CopyField({ label, value, copyLabel, primary, rows, children }) {
  const field = useRef(/** @type {(HTMLInputElement & HTMLTextAreaElement) | null} */ (null));
  const [last, setLast] = useState({ value: '', outcome: '' });
  const selectAll = () => field.current?.select();
  async function copy() {
    const copied = await copyOrSelect(value, field.current);
    setLast({ value, outcome: copyMessage(copied) });
  }
  const attributes = { ref: field, readOnly: true, value, 'aria-label': label, onFocus: selectAll };
  return h(
    'div',
    { class: 'share-field' },
    h(
      'div',
      { class: 'share-field-head' },
      h('h3', { class: 'label' }, label),
      h('p', { class: 'note', role: 'status' }, last.value === value && last.outcome),
    ),
    rows ? h('textarea', { ...attributes, rows }) : h('input', attributes),
    h(
      'div',
      { class: 'share-field-actions' },
      children,
      button(copyLabel, copy, { class: primary ? 'primary' : undefined, disabled: !value }),
    ),
  );
}
