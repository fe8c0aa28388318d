// Editing on the drawing. Each action changes the text, as one step of its undo history.

import { computed, effect, signal } from '@preact/signals';
import { spelt } from '../figure/labels.js';
import { findTarget } from '../figure/target.js';
import { editSteps } from '../planner.js';
import { notify, plan, planned, select, selection, sheet } from '../state.js';
import { choicesAt } from './advice.js';
import { freeName, removing, setting } from './changes.js';
import { child, declarationOf, entriesOf } from './entries.js';
import { bindKeys } from './keys.js';
import { fold } from './outline.js';
import { loadReference } from './reference.js';

/** @import { Target } from '../figure/target.js' */
/** @import { Change } from './changes.js' */
/** @import { Entry, Subject } from './entries.js' */

/** What the text in the editor declares. */
export const entries = computed(() => entriesOf(sheet.value.text));

/** The vertex or the edge that is selected. A task does not stand for its vertex here. */
export const subject = computed(() => {
  const found = plan.value && selection.value?.kind !== 'task' && findTarget(plan.value, selection.value);
  return found && !('members' in found) ? found : null;
});

/** The vertex that a new edge starts at, while its other end is being picked. */
export const connecting = signal(/** @type {string | null} */ (null));

effect(() => {
  sheet.value;
  connecting.value = null;
  notify('edit', null);
});

/**
 * @param {Subject | null} of
 * @param {(entry: Entry) => Change[]} changes
 */
const revise = (of, changes) =>
  editSteps(() => {
    const entry = declarationOf(entries.peek(), of);
    if (entry) return changes(entry);
    notify('edit', { text: 'The text does not spell this out, or no longer has it. Change it in the text.' });
    return [];
  });

/**
 * @param {Subject | null} of With null, the whole file.
 * @param {string[]} keys
 * @param {string} value With "", the key is taken out.
 */
export const setValue = (of, keys, value) => revise(of, (entry) => setting(entry, keys, value));

export async function addVertex() {
  let name = '';
  const added = await editSteps(() => {
    name = freeName(entries.peek());
    return [{ path: '/vertices', append: { name, parallelism: 2 } }];
  });
  if (added) select({ kind: 'vertex', vertex: name });
}

/** A file needs one vertex at least. */
export const canRemove = computed(
  () => subject.value !== null && ('movement' in subject.value || (plan.value?.vertices.length ?? 0) > 1),
);

export async function removeSelected() {
  if (!canRemove.peek()) return;
  if (await revise(subject.peek(), (entry) => removing(entries.peek(), entry))) select(null);
}

export function toggleConnecting() {
  const start = subject.peek();
  connecting.value = connecting.peek() === null && start && 'name' in start ? start.name : null;
}

/**
 * Ends the new edge at a vertex, and selects the edge once it is planned.
 * @param {Target | null} target
 */
export async function connectTo(target) {
  const from = connecting.peek();
  if (from === null || !target || !('vertex' in target) || target.vertex === from) return;
  const to = target.vertex;
  connecting.value = null;
  if (!(await editSteps(() => [{ path: '/edges', append: { from, to, movement: 'scatter-gather' } }])))
    return;
  selectOncePlanned(planned, ({ edges }) => ({
    kind: 'edge',
    edge: edges.findIndex((e) => e.from === from && e.to === to),
  }));
}

/**
 * Selects a part of the present text's plan when that comes, unless the text changes first.
 * @template Plan
 * @param {{value: {plan: Plan, source: {text: string}} | null}} latest
 * @param {(plan: Plan) => Target} pick
 */
export function selectOncePlanned(latest, pick) {
  const { text } = sheet.peek();
  effect(function () {
    const last = latest.value;
    if (sheet.value.text !== text) return this.dispose();
    if (last?.source.text !== text) return;
    select(pick(last.plan));
    this.dispose();
  });
}

async function nextMovement() {
  const edge = subject.peek();
  const reference = await loadReference();
  if (!reference || !edge || !('movement' in edge)) return;
  const movements = choicesAt(reference, ['edges', '-', 'movement']);
  await revise(edge, (entry) => {
    const now = fold(child(entry, 'movement')?.value ?? spelt(edge.movement));
    const next = movements[(movements.findIndex((name) => fold(name) === now) + 1) % movements.length];
    return setting(entry, ['movement'], next);
  });
}

export const EDIT_KEY_HELP =
  'Plus and minus change a task count. A adds a vertex, C connects it to the next that you enter, M changes a movement, and Delete removes.';

export const actionOf = bindKeys(
  { connecting, toggleConnecting, connectTo, removeSelected },
  { a: addVertex, m: nextMovement },
);
