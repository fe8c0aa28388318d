// The row of tools under a drawing.

import { h } from 'preact';
import { undoEdit } from '../editor/editor.js';
import { canUndo } from '../editor/history.js';
import { stale } from '../state/current.js';
import { classes } from '../ui/classes.js';
import { button } from '../ui/controls.js';
import { connecting, unplannedEdge } from './editing.js';

/** @import { Actions } from './editing.js' */

/** Wraps an action so that it moves the focus to the drawing, for keyboard use. @param {() => unknown} action */
export const onDrawing = (action) => () => {
  /** @type {SVGElement | null} */ (document.querySelector('.fig svg'))?.focus({ preventScroll: true });
  action();
};

/**
 * @typedef {object} ToolbarProps
 * @property {Actions} actions
 * @property {{pinned: {value: unknown}, togglePin: () => void}} comparison
 * @property {boolean} hasSelection
 * @property {import('preact').ComponentChild[]} tools Those specific to a DAG or a pipeline. They come first.
 * @property {import('preact').ComponentChild} [selectionTool]
 * @property {boolean} [exclusive] Whether `tools` is a menu that takes the whole row.
 */

/** @param {ToolbarProps} props */
export function Toolbar({ actions, comparison, hasSelection, tools, selectionTool, exclusive }) {
  const picking = connecting.value !== null;
  const refused = stale.value && unplannedEdge.value;
  const common = !picking && !exclusive;
  const name = classes('tools', (hasSelection || picking) && 'is-in-use');
  return h(
    'div',
    { class: name, role: 'group', 'aria-label': 'Edit the drawing' },
    h('p', { 'aria-live': 'polite' }, picking && `Pick the vertex that reads from ${connecting.value}.`),
    picking ? [button('Cancel', onDrawing(actions.toggleConnecting))] : tools,
    common && [
      button('Undo', undoEdit, { class: 'tools-undo', 'aria-label': 'Undo edit', disabled: !canUndo.value }),
      button('Pin plan', comparison.togglePin, {
        class: 'tools-pin',
        'aria-pressed': comparison.pinned.value !== null,
      }),
      // The selection's tools come last, so that they move no other when they appear.
      selectionTool,
      actions.edgeStart.value !== null && button('Connect', onDrawing(actions.toggleConnecting)),
      actions.canRemove.value &&
        button(
          refused ? `Remove ${refused.from} → ${refused.to}` : 'Remove',
          onDrawing(actions.removeSelected),
        ),
    ],
  );
}
