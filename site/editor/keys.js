// The keys that edit a drawing, be it a DAG's or a pipeline's.

import { selection } from '../state.js';
import { redoEdit, undoEdit } from './editor.js';

/** @typedef {() => unknown} Action */

/**
 * @typedef {object} Editor
 * @property {{peek: () => string | null}} connecting
 * @property {Action} toggleConnecting
 * @property {(target: import('../figure/target.js').Target | null) => unknown} connectTo
 * @property {Action} removeSelected
 */

/**
 * Returns the function that gives a pressed key its action, if it has one.
 * @param {Editor} editor
 * @param {Record<string, Action>} letters The keys of this kind of drawing alone.
 * @returns {(event: KeyboardEvent) => Action | undefined}
 */
export function bindKeys({ connecting, toggleConnecting, connectTo, removeSelected }, letters) {
  const finish = () => connectTo(selection.peek());
  /** @type {Record<string, Action>[]} */
  const [idle, picking] = [
    { ...letters, c: toggleConnecting, delete: removeSelected, backspace: removeSelected },
    { enter: finish, ' ': finish, c: toggleConnecting, escape: toggleConnecting },
  ];
  return ({ key, ctrlKey, metaKey, altKey, shiftKey }) => {
    const name = key.toLowerCase();
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return { z: shiftKey ? redoEdit : undoEdit, y: redoEdit }[name];
    return (connecting.peek() === null ? idle : picking)[name];
  };
}
