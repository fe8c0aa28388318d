// The tools under the drawing: those that the selection has a use for.

/** @import { Kind } from './changes.js' */
import { h } from 'preact';
import { useState } from 'preact/hooks';
import { connecting } from '../editor/actions.js';
import { onDrawing, Toolbar, tool } from '../editor/tools.js';
import {
  addVertex,
  ON_FULL,
  removeSelected,
  selected,
  setOnFull,
  toggleConnecting,
  writer,
} from './actions.js';
import { KINDS } from './changes.js';
import { earlier } from './compare.js';

/** @param {string} value */
const onFullPicker = (value) =>
  h(
    'select',
    {
      'aria-label': 'onFull',
      title: 'onFull: what the writer does when a buffer is full',
      value,
      onChange: (/** @type {Event} */ event) =>
        setOnFull(/** @type {HTMLSelectElement} */ (event.currentTarget).value),
    },
    ON_FULL.map((choice) => h('option', { value: choice }, choice)),
  );

export function Tools() {
  const [adding, setAdding] = useState(false);
  const { vertex, edge } = selected.value;
  /** @param {Kind} [kind] */
  const finish = (kind) =>
    onDrawing(() => {
      setAdding(false);
      if (kind) addVertex(kind);
    });
  const kinds = /** @type {Kind[]} */ (Object.keys(KINDS));
  // The first button is the same element in both rows, so it keeps the focus.
  const tools = adding
    ? [
        ...kinds.map((kind) => tool(kind, finish(kind), { 'aria-label': `Add a ${kind}` })),
        tool('Cancel', finish()),
      ]
    : [
        tool(edge ? 'Add' : 'Add vertex', () => setAdding(true), { 'aria-label': 'Add vertex' }),
        edge && onFullPicker(edge.onFull),
        writer.value !== null && tool('Connect', onDrawing(toggleConnecting)),
        (vertex || edge) && tool('Remove', onDrawing(removeSelected)),
      ];
  const picking = connecting.value !== null;
  return h(
    Toolbar,
    { inUse: Boolean(vertex || edge), earlier: picking || adding ? null : earlier },
    picking ? tool('Cancel', onDrawing(toggleConnecting)) : tools,
  );
}
