// The toolbar under the drawing, with the tools that apply to the selection.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { onDrawing, Toolbar } from '../../diagram/toolbar.js';
import { button, valueIn } from '../../ui/controls.js';
import { comparison } from '../compare.js';
import { actions, addVertex, ON_FULL, selected, setOnFull } from './actions.js';
import { KINDS } from './changes.js';

/** @import { VertexKind } from './changes.js' */

/** @param {string} value */
const onFullPicker = (value) =>
  h(
    'select',
    {
      'aria-label': 'onFull',
      title: 'onFull: what the writer does when a buffer is full',
      value,
      onChange: (/** @type {Event} */ event) => setOnFull(valueIn(event)),
    },
    ON_FULL.map((choice) => h('option', { value: choice }, choice)),
  );

export function Tools() {
  const [adding, setAdding] = useState(false);
  const { vertex, edge } = selected.value;
  /** @param {VertexKind} [kind] */
  const finish = (kind) =>
    onDrawing(() => {
      setAdding(false);
      if (kind) addVertex(kind);
    });
  const kinds = /** @type {VertexKind[]} */ (Object.keys(KINDS));
  // The first button is the same element in both rows, so it keeps the focus.
  const tools = adding
    ? [
        ...kinds.map((kind) => button(kind, finish(kind), { 'aria-label': `Add a ${kind}` })),
        button('Cancel', finish()),
      ]
    : [
        button(edge ? 'Add' : 'Add vertex', () => setAdding(true), { 'aria-label': 'Add vertex' }),
        edge && onFullPicker(edge.onFull),
      ];
  return h(Toolbar, { actions, comparison, hasSelection: Boolean(vertex || edge), tools, exclusive: adding });
}
