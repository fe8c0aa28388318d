// A control for one value of the file. It shows what the text says, even if the engine rejects that.

import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { loadReference, reference } from '../../engine/reference.js';
import { checked } from '../../state/current.js';
import { activeDocument } from '../../state/documents.js';
import { entries } from '../../state/edits.js';
import { child, declarationOf } from '../../state/yaml/entries.js';
import { fold } from '../../state/yaml/outline.js';
import { choicesAt } from '../../state/yaml/schema.js';
import { valueIn } from '../../ui/controls.js';
import { setValue } from './actions.js';

/** @import { Subject } from '../../state/yaml/entries.js' */

/**
 * @typedef {object} PickerProps
 * @property {Subject | null} of Null means the whole file.
 * @property {string[]} keys
 * @property {string} label
 * @property {string[]} [choices] Defaults to the schema's. If there are none, the control is a text field.
 * @property {string} [unset] What to show for a key that is left out. Without this, the key is required.
 * @property {string} [errorId] The id of the element that shows what is wrong with the value, if something is.
 */

export function useReference() {
  useEffect(() => void loadReference(), []);
  return reference.value;
}

/** @param {Pick<PickerProps, 'of' | 'keys'>} place */
const entryAt = ({ of, keys }) => keys.reduce(child, declarationOf(entries.value, of));

/** The engine's error about a value, once it has checked the text. @param {Pick<PickerProps, 'of' | 'keys'>} place */
export function errorAt(place) {
  const { text, problems } = checked.value;
  const entry = entryAt(place);
  if (!entry || text !== activeDocument.value.text) return undefined;
  return problems.find(({ severity, path = '' }) => severity === 'error' && fold(path) === fold(entry.path));
}

/** @param {PickerProps} props */
export function Picker({ of, keys, label, choices, unset, errorId }) {
  const known = useReference();
  if (!known) return null;
  const list = of ? ['name' in of ? 'vertices' : 'edges', '-'] : [];
  const options = choices ?? choicesAt(known, [...list, ...keys]);
  const entry = entryAt({ of, keys });
  if (entry?.children.length) return h('span', { class: 'note' }, 'set in the text');
  const written = entry?.value ?? '';
  const onChange = (/** @type {Event} */ event) => setValue(of, keys, valueIn(event).trim());
  const common = {
    'aria-label': label,
    'aria-invalid': errorId ? true : undefined,
    'aria-describedby': errorId,
    onChange,
  };
  if (options.length === 0) {
    // Uncontrolled, so that a redraw does not wipe what is being typed.
    const show = (/** @type {HTMLInputElement | null} */ input) => {
      if (input && input.dataset.written !== written) input.value = input.dataset.written = written;
    };
    return h('input', {
      ...common,
      ref: show,
      placeholder: unset,
      autocomplete: 'off',
      autocapitalize: 'off',
    });
  }
  const value = options.find((option) => fold(option) === fold(written)) ?? written;
  return h(
    'select',
    { ...common, value },
    unset !== undefined && h('option', { value: '' }, unset),
    [...new Set([...options, value])].map((option) => option && h('option', { value: option }, option)),
  );
}
