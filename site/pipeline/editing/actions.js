// Editing on a pipeline's drawing. Each action changes the text, as one step of its undo history.

import { computed } from '@preact/signals';
import { createActions, editDeclaration } from '../../diagram/editing.js';
import { editSteps, isBlank } from '../../state/edits.js';
import { select, selection } from '../../state/selection.js';
import { vertexTarget } from '../../state/target.js';
import { setKey } from '../../state/yaml/changes.js';
import { choicesAt } from '../../state/yaml/schema.js';
import { reference } from '../language.js';
import { findPart } from '../parts.js';
import { planned } from '../state.js';
import {
  edgeAddition,
  firstPipeline,
  freeName,
  insertionEdge,
  partRemoval,
  specOf,
  vertexAddition,
} from './changes.js';

/** @import { Change } from '../../state/yaml/changes.js' */
/** @import { Entry, Subject } from '../../state/yaml/entries.js' */
/** @import { VertexKind } from './changes.js' */

export const ON_FULL = choicesAt(reference, ['spec', 'edges', '-', 'onFull']);

/** The selected vertex or edge. Selecting a buffer does not count as selecting its vertex. */
export const selected = computed(() =>
  planned.value && selection.value?.kind !== 'task' ? findPart(planned.value.plan, selection.value) : {},
);

/**
 * @param {Subject | null} subject With null, the whole spec.
 * @param {(entry: Entry, spec: Entry) => Change[]} changes
 */
const edit = (subject, changes) =>
  // A planned edge has a name too, which would make it look like a vertex.
  editDeclaration(
    subject && 'from' in subject ? { from: subject.from, to: subject.to } : subject,
    changes,
    specOf,
  );

/** @param {VertexKind} kind */
export async function addVertex(kind) {
  if (isBlank.peek()) {
    if (await editSteps(() => (isBlank.peek() ? firstPipeline(kind) : []))) select(vertexTarget(kind));
    return;
  }
  const plan = planned.peek()?.plan;
  if (!plan) return;
  let name = '';
  const added = await edit(insertionEdge(plan, kind, selected.peek()), (edge, spec) => {
    name = freeName(spec, kind);
    return vertexAddition(spec, edge, kind, name);
  });
  if (added) select(vertexTarget(name));
}

/** Finds the vertex by name, since the plan may be older than the text. @type {(name: string, count: number) => void} */
export const setPartitions = (name, count) =>
  edit({ name }, (entry) => setKey(entry, ['partitions'], String(count)));

/** @param {string} value */
export function setOnFull(value) {
  const { edge } = selected.peek();
  if (edge) edit(edge, (entry) => setKey(entry, ['onFull'], value));
}

function nextOnFull() {
  setOnFull(ON_FULL[(ON_FULL.indexOf(selected.peek().edge?.onFull ?? '') + 1) % ON_FULL.length]);
}

const part = computed(() => selected.value.vertex ?? selected.value.edge ?? null);

export const actions = createActions({
  planned,
  edgeStart: computed(() => {
    const { vertex } = selected.value;
    return vertex && vertex.kind !== 'sink' ? vertex.name : null;
  }),
  canRemove: computed(() => part.value !== null),
  addEdge: (ends) => edit(null, (spec) => [edgeAddition(spec, ends)]),
  remove: () => edit(part.peek(), (entry, spec) => partRemoval(spec, entry)),
  letters: {
    s: () => addVertex('source'),
    m: () => addVertex('map'),
    r: () => addVertex('reduce'),
    k: () => addVertex('sink'),
    f: nextOnFull,
  },
  keyHelp:
    'Plus and minus change a vertex’s partitions. S adds a source, M a map, R a reduce and K a sink. C connects to the next vertex that you enter, F changes an edge’s onFull, and Delete removes.',
});
