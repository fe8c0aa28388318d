// Editing on a pipeline's drawing. Each action changes the text, as one step of its undo history.

import { computed } from '@preact/signals';
import { createActions, editDeclaration } from '../../diagram/editing.js';
import { select, selection } from '../../state/selection.js';
import { vertexTarget } from '../../state/target.js';
import { setKey } from '../../state/yaml/changes.js';
import { choicesAt } from '../../state/yaml/schema.js';
import { reference } from '../language.js';
import { findPart } from '../parts.js';
import { planned } from '../state.js';
import { adding, cutting, freeName, joining, siteOf, specOf } from './changes.js';

/** @import { Change } from '../../state/yaml/changes.js' */
/** @import { Entry, Subject } from '../../state/yaml/entries.js' */
/** @import { VertexKind } from './changes.js' */

export const ON_FULL = choicesAt(reference, ['spec', 'edges', '-', 'onFull']);

/** The vertex or the edge that is selected. A buffer does not stand for its vertex here. */
export const selected = computed(() =>
  planned.value && selection.value?.kind !== 'task' ? findPart(planned.value.plan, selection.value) : {},
);

/**
 * @param {Subject | null} of With null, the whole spec.
 * @param {(entry: Entry, spec: Entry) => Change[]} changes
 */
const revise = (of, changes) =>
  // A planned edge has a name too, by which it would be taken for a vertex.
  editDeclaration(of && 'from' in of ? { from: of.from, to: of.to } : of, changes, specOf);

/** @param {VertexKind} kind */
export async function addVertex(kind) {
  const plan = planned.peek()?.plan;
  if (!plan) return;
  let name = '';
  const added = await revise(siteOf(plan, kind, selected.peek()), (edge, spec) => {
    name = freeName(spec, kind);
    return adding(spec, edge, kind, name);
  });
  if (added) select(vertexTarget(name));
}

/** @param {string} value */
export function setOnFull(value) {
  const { edge } = selected.peek();
  if (edge) revise(edge, (entry) => setKey(entry, ['onFull'], value));
}

function nextOnFull() {
  setOnFull(ON_FULL[(ON_FULL.indexOf(selected.peek().edge?.onFull ?? '') + 1) % ON_FULL.length]);
}

/** The selected vertex or edge. */
const part = computed(() => selected.value.vertex ?? selected.value.edge ?? null);

export const actions = createActions({
  planned,
  edgeStart: computed(() => {
    const { vertex } = selected.value;
    return vertex && vertex.kind !== 'sink' ? vertex.name : null;
  }),
  canRemove: computed(() => part.value !== null),
  addEdge: (ends) => revise(null, (spec) => [joining(spec, ends)]),
  remove: () => revise(part.peek(), (entry, spec) => cutting(spec, entry)),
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
