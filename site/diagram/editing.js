// The editing actions that the figures of a DAG and of a pipeline share.

import { computed, effect, signal } from '@preact/signals';
import { redoEdit, undoEdit } from '../editor/editor.js';
import { checked } from '../state/current.js';
import { activeDocument, setText } from '../state/documents.js';
import { editSteps, entries, refuseEdit } from '../state/edits.js';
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

/**
 * The edge that Connect has just written, until a plan has it or the text changes again. `selected` is the
 * selection that stands for it meanwhile, and `before` is the text without it.
 * @typedef {{from: string, to: string, before: string, selected: Target | null}} NewEdge
 */
const newEdge = signal(/** @type {NewEdge | null} */ (null));

/** The new edge, unless the user has selected something else since. Remove then acts on it. */
export const unplannedEdge = computed(() => {
  const edge = newEdge.value;
  return edge && (selection.value === null || selection.value === edge.selected) ? edge : null;
});

effect(() => {
  activeDocument.value;
  connecting.value = null;
  newEdge.value = null;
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
    refuseEdit('This is not written out in the text, or was removed. Change it in the text.');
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

  /** Ends the new edge at a vertex. @param {Target | null} target */
  async function connectTo(target) {
    const from = connecting.peek();
    if (from === null || !target || !('vertex' in target) || target.vertex === from) return;
    const to = target.vertex;
    connecting.value = null;
    const before = activeDocument.peek().text;
    if (!(await addEdge({ from, to }))) return;
    newEdge.value = { from, to, before, selected: selection.peek() };
    selectOncePlanned(from, to);
  }

  /** A refused edge is not drawn, so nothing is selected in its place. @type {(from: string, to: string) => void} */
  function selectOncePlanned(from, to) {
    const { text } = activeDocument.peek();
    effect(function () {
      if (activeDocument.value.text !== text) return this.dispose();
      if (checked.value.text !== text) return;
      this.dispose();
      const last = planned.value;
      if (last?.source.text !== text) return select(null);
      const { edges } = last.plan;
      newEdge.value = null;
      select(edgeTarget(edges.findLastIndex((edge) => edge.from === from && edge.to === to)));
    });
  }

  async function removeSelected() {
    const edge = unplannedEdge.peek();
    if (edge) {
      select(null);
      setText(edge.before);
    } else if (canRemove.value && (await remove())) {
      select(null);
    }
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

  return {
    edgeStart,
    canRemove: computed(() => unplannedEdge.value !== null || canRemove.value),
    keyHelp,
    toggleConnecting,
    connectTo,
    removeSelected,
    actionOf,
  };
}
