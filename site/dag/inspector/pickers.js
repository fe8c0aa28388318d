// Controls for values that cannot be edited on the figure: edge and vertex properties, and settings.

import { h } from 'preact';
import { useId, useState } from 'preact/hooks';
import { entries } from '../../state/edits.js';
import { child, declarationOf } from '../../state/yaml/entries.js';
import { valueIn } from '../../ui/controls.js';
import { Fold } from '../../ui/fold.js';
import { breakable } from '../../ui/names.js';
import { errorAt, Picker, useReference } from '../editing/picker.js';

/** @import { Subject } from '../../state/yaml/entries.js' */
/** @import { PickerProps } from '../editing/picker.js' */

/** The editor may be out of sight, so a wrong value's error is shown under its field. @param {PickerProps} props */
function Row(props) {
  const id = useId();
  const error = errorAt(props);
  return h(
    'label',
    { class: 'picker' },
    h('span', null, breakable(props.label)),
    h(Picker, { ...props, errorId: error && id }),
    error && h('span', { id, class: 'error' }, error.message),
  );
}

/** @param {PickerProps} props */
const row = (props) => h(Row, { key: props.label, ...props });

/** @param {{of: Subject | null}} props */
function Settings({ of }) {
  const settings = useReference()?.settings ?? [];
  const [added, setAdded] = useState(/** @type {string[]} */ ([]));
  const given = child(declarationOf(entries.value, of), 'settings')?.children.map(({ key }) => key) ?? [];
  const names = [...new Set([...given, ...added])];
  const onChange = (/** @type {Event} */ event) => setAdded([...added, valueIn(event)]);
  return [
    names.map((label) => {
      const setting = settings.find(({ name, old }) => name === label || old?.includes(label));
      const choices = setting?.choices ?? (setting?.type === 'switch' ? ['true', 'false'] : []);
      const unset = setting?.default ? `not set (default ${setting.default})` : 'not set';
      return row({ of, keys: ['settings', label], label, choices, unset });
    }),
    h(
      'select',
      { 'aria-label': 'Add a setting', value: '', onChange },
      h('option', { value: '' }, 'Add a setting…'),
      settings.map(
        ({ name, meaning }) => !names.includes(name) && h('option', { value: name, title: meaning }, name),
      ),
    ),
  ];
}

/** @param {{of: Subject | null}} props */
function Rows({ of }) {
  /** @type {(label: string, unset: string, key?: string) => import('preact').ComponentChild} */
  const optional = (label, unset, key = label.toLowerCase()) => row({ of, keys: [key], label, unset });
  if (!of) return [optional('Rules', 'default'), h(Settings, { of })];
  if ('name' in of) {
    return [
      optional('Parallelism', 'not set'),
      optional('Manager', 'Tez’s choice'),
      optional('Output bytes', 'not set', 'outputBytes'),
      h(Settings, { key: of.name, of }),
    ];
  }
  return [
    row({ of, keys: ['movement'], label: 'Data movement' }),
    /custom/i.test(child(declarationOf(entries.value, of), 'movement')?.value ?? '') &&
      optional('Router', 'not set'),
    optional('Durability', 'default'),
    optional('Scheduling', 'default'),
  ];
}

/** @param {{of: Subject | null}} props Null means the settings of the whole DAG. */
export function Pickers({ of }) {
  const title = of ? `Change this ${'name' in of ? 'vertex' : 'edge'}` : 'Change settings';
  return h(Fold, { title, name: 'pickers' }, h('div', null, h(Rows, { of })));
}
