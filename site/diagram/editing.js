// The editing actions that the figures of a DAG and of a pipeline share.

import { effect, signal } from '@preact/signals';
import { redoEdit, undoEdit } from '../editor/editor.js';
import { activeDocument } from '../state/documents.js';
import { editSteps, entries } from '../state/edits.js';
import { notify } from '../state/notices.js';
import { select, selection } from '../state/selection.js';
import { edgeTarget } from '../state/target.js';
import { declarationOf } from '../state/yaml/entries.js';

/** @import { Planned } from '../state/kind.js' */
/** @import { Target } from '../state/target.js' */
/** @import { Change } from '../state/yaml/changes.js' */
/** @import { Entry, Subject } from '../state/yaml/entries.js' */

/** The vertex that a new edge starts at, while its other end is being picked. */
export const connecting = signal(/** @type {string | null} */ (null));

effect(() => {
  activeDocument.value;
  connecting.value = null;
  notify('edit', null);
});

/**
 * Changes the declaration of a vertex or an edge, or with null the whole graph. Resolves to whether it did.
 * @param {Subject | null} of
 * @param {(entry: Entry, graph: Entry) => Change[]} changes
 * @param {(root: Entry) => Entry | undefined} [findGraph] Finds the mapping that has the vertices and edges.
 */
export const editDeclaration = (of, changes, findGraph = (root) => root) =>
  editSteps(() => {
    const graph = findGraph(entries.peek());
    const entry = graph && declarationOf(graph, of);
    if (graph && entry) return changes(entry, graph);
    notify('edit', { text: 'This is not written out in the text, or was removed. Change it in the text.' });
    return [];
  });

/**
 * What differs between editing a DAG and editing a pipeline.
 * @typedef {object} EditingRules
 * @property {{value: Planned<{edges: {from: string, to: string}[]}> | null}} planned
 * @property {{value: string | null}} edgeStart The selected vertex, if an edge may start there.
 * @property {{value: boolean}} canRemove
 * @property {(ends: {from: string, to: string}) => Promise<boolean>} addEdge
 * @property {() => Promise<boolean>} remove Removes what is selected.
 * @property {Record<string, () => unknown>} letters Additional keyboard shortcuts.
 * @property {string} keyHelp
 */

/** @typedef {ReturnType<typeof createActions>} Actions */

/** @param {EditingRules} rules */
export function createActions({ planned, edgeStart, canRemove, addEdge, remove, letters, keyHelp }) {
  function toggleConnecting() {
    connecting.value = connecting.peek() === null ? edgeStart.value : null;
  }

  /**
   * Ends the new edge at a vertex, and selects the edge once it is planned, unless the text changes first.
   * @param {Target | null} target
   */
  async function connectTo(target) {
    const from = connecting.peek();
    if (from === null || !target || !('vertex' in target) || target.vertex === from) return;
    const to = target.vertex;
    connecting.value = null;
    if (!(await addEdge({ from, to }))) return;
    const { text } = activeDocument.peek();
    effect(function () {
      const last = planned.value;
      if (activeDocument.value.text !== text) return this.dispose();
      if (last?.source.text !== text) return;
      select(edgeTarget(last.plan.edges.findLastIndex((edge) => edge.from === from && edge.to === to)));
      this.dispose();
    });
  }

  async function removeSelected() {
    if (canRemove.value && (await remove())) select(null);
  }

  const finish = () => connectTo(selection.peek());
  /** @type {Record<string, () => unknown>} */
  const idle = { ...letters, c: toggleConnecting, delete: removeSelected, backspace: removeSelected };
  /** @type {typeof idle} */
  const picking = { enter: finish, ' ': finish, c: toggleConnecting, escape: toggleConnecting };

  /** @type {(event: KeyboardEvent) => (() => unknown) | undefined} */
  const actionOf = ({ key, ctrlKey, metaKey, altKey, shiftKey }) => {
    const name = key.toLowerCase();
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return { z: shiftKey ? redoEdit : undoEdit, y: redoEdit }[name];
    return (connecting.peek() === null ? idle : picking)[name];
  };

  return { edgeStart, canRemove, keyHelp, toggleConnecting, connectTo, removeSelected, actionOf };
}
