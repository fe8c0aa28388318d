// What the split view shows: which vertex, which call of the grouper, and in which form.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { button, valueIn } from '../../ui/controls.js';
import { Pages } from './section.js';
import { chooseView, mapVertices } from './state.js';

/** @import { Trace } from './trace.js' */

/** A drawing, tables, or the steps behind the numbers. */
export const mode = signal(/** @type {'drawing' | 'table' | 'why'} */ ('drawing'));

export function ModePicker() {
  /** @type {(label: string, value: typeof mode.value) => import('preact').ComponentChild} */
  const option = (label, value) => {
    const onClick = () => {
      mode.value = value;
    };
    return button(label, onClick, { class: 'quiet', 'aria-pressed': mode.value === value });
  };
  return h(
    'div',
    { class: 'splits-modes', role: 'group', 'aria-label': 'Show the splits as' },
    option('Drawing', 'drawing'),
    option('Table', 'table'),
    option('Why', 'why'),
  );
}

/** @param {{name: string}} props */
const VertexPicker = ({ name }) =>
  h(
    'select',
    {
      'aria-label': 'Vertex whose splits are shown',
      value: name,
      onChange: (/** @type {Event} */ event) => chooseView('splits', valueIn(event)),
    },
    mapVertices.value.map((vertex) =>
      h('option', { value: vertex.name }, `${vertex.name}: ${vertex.input?.name}`),
    ),
  );

/** @param {{vertex: string, trace?: Trace, call?: number, onCall: (call: number) => void}} props */
export function InputPicker({ vertex, trace, call, onCall }) {
  const hasVertices = mapVertices.value.length > 1;
  const hasCalls = trace && trace.calls > 1;
  if (!hasVertices && !hasCalls) return null;
  return h(
    'div',
    { class: 'splits-heading splits-input' },
    hasVertices && h(VertexPicker, { name: vertex }),
    hasCalls && [
      h('p', null, h('strong', null, trace.name), ', grouped separately'),
      h(Pages, {
        nouns: 'grouper calls',
        first: Math.min(call ?? trace.call, trace.calls - 1),
        size: 1,
        total: trace.calls,
        onMove: onCall,
      }),
    ],
  );
}
