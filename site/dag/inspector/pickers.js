// Pickers for what the drawing has no room for: an edge's properties, a vertex's, and settings.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { entries } from '../../state/edits.js';
import { child, declarationOf } from '../../state/yaml/entries.js';
import { valueIn } from '../../ui/controls.js';
import { breakable } from '../../ui/names.js';
import { Picker, useReference } from '../editing/picker.js';

/** @import { Subject } from '../../state/yaml/entries.js' */
/** @import { PickerProps } from '../editing/picker.js' */

/** @type {(props: PickerProps) => import('preact').ComponentChild} */
const row = (props) =>
  h(
    'label',
    { key: props.label, class: 'picker' },
    h('span', null, breakable(props.label)),
    h(Picker, props),
  );

/** @param {{of: Subject | null}} props */
function Settings({ of }) {
  const settings = useReference()?.settings ?? [];
  const [wanted, want] = useState(/** @type {string[]} */ ([]));
  const given = child(declarationOf(entries.value, of), 'settings')?.children.map(({ key }) => key) ?? [];
  const names = [...new Set([...given, ...wanted])];
  const onChange = (/** @type {Event} */ event) => want([...wanted, valueIn(event)]);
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

/** @param {Subject | null} of */
function rowsOf(of) {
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

/** @param {{of: Subject | null}} props With null, the settings of the whole DAG. */
export function Pickers({ of }) {
  const [open, setOpen] = useState(false);
  return h(
    'details',
    { class: 'pickers', onToggle: (/** @type {ToggleEvent} */ event) => setOpen(event.newState === 'open') },
    h(
      'summary',
      { class: 'label' },
      of ? `Change this ${'name' in of ? 'vertex' : 'edge'}` : 'Change settings',
    ),
    open && h('div', null, rowsOf(of)),
  );
}
