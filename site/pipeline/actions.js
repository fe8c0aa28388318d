// Editing on a pipeline's drawing. Each action changes the text, as one step of its undo history.

/** @import { Change } from '../editor/changes.js' */
/** @import { Entry, Subject } from '../editor/entries.js' */
/** @import { Target } from '../figure/target.js' */
/** @import { Kind } from './changes.js' */
import { computed } from '@preact/signals';
import { connecting, entries, selectOncePlanned } from '../editor/actions.js';
import { choicesAt } from '../editor/advice.js';
import { setting } from '../editor/changes.js';
import { declarationOf } from '../editor/entries.js';
import { bindKeys } from '../editor/keys.js';
import { editSteps } from '../planner.js';
import { notify, pipelined, select, selection } from '../state.js';
import { adding, cutting, freeName, joining, siteOf, specOf } from './changes.js';
import { edgeTarget, findPart, vertexTarget } from './parts.js';
import { reference } from './reference.js';

export const ON_FULL = choicesAt(reference, ['spec', 'edges', '-', 'onFull']);

/** The vertex or the edge that is selected. A buffer does not stand for its vertex here. */
export const selected = computed(() =>
  pipelined.value && selection.value?.kind !== 'task' ? findPart(pipelined.value.plan, selection.value) : {},
);

/**
 * @param {Subject | null} of With null, the whole spec.
 * @param {(entry: Entry, spec: Entry) => Change[]} changes
 */
const revise = (of, changes) =>
  editSteps(() => {
    const spec = specOf(entries.peek());
    // A planned edge has a name too, by which it would be taken for a vertex.
    const entry = spec && declarationOf(spec, of && 'from' in of ? { from: of.from, to: of.to } : of);
    if (spec && entry) return changes(entry, spec);
    notify('edit', { text: 'The text does not spell this out, or no longer has it. Change it in the text.' });
    return [];
  });

/** @param {Kind} kind */
export async function addVertex(kind) {
  const plan = pipelined.peek()?.plan;
  if (!plan) return;
  let name = '';
  const added = await revise(siteOf(plan, kind, selected.peek()), (edge, spec) => {
    name = freeName(spec, kind);
    return adding(spec, edge, kind, name);
  });
  if (added) select(vertexTarget(name));
}

export async function removeSelected() {
  const { vertex, edge } = selected.peek();
  const part = vertex ?? edge;
  if (part && (await revise(part, (entry, spec) => cutting(spec, entry)))) select(null);
}

/** @param {string} value */
export function setOnFull(value) {
  const { edge } = selected.peek();
  if (edge) revise(edge, (entry) => setting(entry, ['onFull'], value));
}

function nextOnFull() {
  setOnFull(ON_FULL[(ON_FULL.indexOf(selected.peek().edge?.onFull ?? '') + 1) % ON_FULL.length]);
}

/** The selected vertex, if an edge may start there. */
export const writer = computed(() => {
  const { vertex } = selected.value;
  return vertex && vertex.kind !== 'sink' ? vertex.name : null;
});

export function toggleConnecting() {
  connecting.value = connecting.peek() === null ? writer.peek() : null;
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
  if (!(await revise(null, (spec) => [joining(spec, { from, to })]))) return;
  selectOncePlanned(pipelined, ({ edges }) => edgeTarget(edges.length - 1));
}

export const EDIT_KEY_HELP =
  'Plus and minus change a vertex’s partitions. S adds a source, M a map, R a reduce and K a sink. C connects to the next vertex that you enter, F changes an edge’s onFull, and Delete removes.';

export const actionOf = bindKeys(
  { connecting, toggleConnecting, connectTo, removeSelected },
  {
    s: () => addVertex('source'),
    m: () => addVertex('map'),
    r: () => addVertex('reduce'),
    k: () => addVertex('sink'),
    f: nextOnFull,
  },
);
