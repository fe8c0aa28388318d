// The tools under the drawing: those that the selection has a use for.

import { h } from 'preact';
import { pinned, togglePin } from '../baseline.js';
import { classes } from '../figure/draw/marks.js';
import { addVertex, canRemove, connecting, removeSelected, subject, toggleConnecting } from './actions.js';
import { canUndo, undoEdit } from './editor.js';
import { Picker } from './picker.js';

/** @type {(text: string, onClick: () => unknown, more?: object) => import('preact').ComponentChild} */
export const tool = (text, onClick, more) => h('button', { type: 'button', onClick, ...more }, text);

/** @param {() => unknown} action Focus goes to the drawing, where the keyboard carries on. */
export const onDrawing = (action) => () => {
  /** @type {SVGElement | null} */ (document.querySelector('.fig svg'))?.focus({ preventScroll: true });
  action();
};

function toolsFor() {
  const of = subject.value;
  if (connecting.value !== null) return [tool('Cancel', onDrawing(toggleConnecting))];
  return [
    of && 'movement' in of
      ? h(Picker, { of, keys: ['movement'], label: 'Movement' })
      : tool('Add vertex', addVertex),
    of && 'name' in of && tool('Connect', onDrawing(toggleConnecting)),
    canRemove.value && tool('Remove', onDrawing(removeSelected)),
  ];
}

export const Tools = () =>
  h(
    Toolbar,
    { inUse: subject.value !== null, earlier: connecting.value === null ? { pinned, togglePin } : null },
    toolsFor(),
  );

/**
 * Some tools, and then Undo and Pin, unless a tool is in mid-use and gives no `earlier`.
 * @param {{inUse: boolean, earlier: {pinned: {value: unknown}, togglePin: () => void} | null, children?: import('preact').ComponentChildren}} props
 */
export const Toolbar = ({ inUse, earlier, children }) =>
  h(
    'div',
    {
      class: classes('tools', (inUse || connecting.value !== null) && 'is-in-use'),
      role: 'group',
      'aria-label': 'Edit the drawing',
    },
    h(
      'p',
      { 'aria-live': 'polite' },
      connecting.value !== null && `Pick the vertex that reads from ${connecting.value}.`,
    ),
    children,
    earlier && [
      tool('Undo', undoEdit, { class: 'tools-undo', 'aria-label': 'Undo edit', disabled: !canUndo.value }),
      tool('Pin plan', earlier.togglePin, {
        class: 'tools-pin',
        'aria-pressed': earlier.pinned.value !== null,
      }),
    ],
  );
