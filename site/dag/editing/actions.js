// Editing a DAG on the figure. Each action changes the text, as one step of its undo history.

import { computed } from '@preact/signals';
import { createActions, editDeclaration } from '../../diagram/editing.js';
import { loadReference } from '../../engine/reference.js';
import { editSteps, editText, entries } from '../../state/edits.js';
import { select, selection } from '../../state/selection.js';
import { child } from '../../state/yaml/entries.js';
import { fold } from '../../state/yaml/outline.js';
import { choicesAt } from '../../state/yaml/schema.js';
import { yamlName } from '../labels.js';
import { plan, planned } from '../state.js';
import { findTarget } from '../targets.js';
import { freeName, removing, setting } from './changes.js';

/** @import { Subject } from '../../state/yaml/entries.js' */

/** The selected vertex or edge. Null if a task or a group is selected. */
export const subject = computed(() => {
  const found = plan.value && selection.value?.kind !== 'task' && findTarget(plan.value, selection.value);
  return found && !('members' in found) ? found : null;
});

/**
 * @param {Subject | null} of Null means the whole file.
 * @param {string[]} keys
 * @param {string} value "" removes the key.
 */
export const setValue = (of, keys, value) => editDeclaration(of, (entry) => setting(entry, keys, value));

export async function addVertex() {
  let name = '';
  const added = await editSteps(() => {
    name = freeName(entries.peek());
    return [{ path: '/vertices', append: { name, parallelism: 2 } }];
  });
  if (added) select({ kind: 'vertex', vertex: name });
}

async function nextMovement() {
  const edge = subject.peek();
  const reference = await loadReference();
  if (!reference || !edge || !('movement' in edge)) return;
  const movements = choicesAt(reference, ['edges', '-', 'movement']);
  await editDeclaration(edge, (entry) => {
    const current = fold(child(entry, 'movement')?.value ?? yamlName(edge.movement));
    const next = movements[(movements.findIndex((name) => fold(name) === current) + 1) % movements.length];
    return setting(entry, ['movement'], next);
  });
}

export const actions = createActions({
  planned,
  edgeStart: computed(() => (subject.value && 'name' in subject.value ? subject.value.name : null)),
  // A file needs at least one vertex.
  canRemove: computed(
    () => subject.value !== null && ('movement' in subject.value || (plan.value?.vertices.length ?? 0) > 1),
  ),
  addEdge: (ends) => editText({ path: '/edges', append: { ...ends, movement: 'scatter-gather' } }),
  remove: () => editDeclaration(subject.peek(), (entry, root) => removing(root, entry)),
  letters: { a: addVertex, m: nextMovement },
  keyHelp:
    'Plus and minus change a task count. A adds a vertex, C connects it to the next vertex on which you press Enter, M changes a data movement, and Delete removes.',
});
