// Whether the plan panel shows the figure or a vertex's splits. Each document has its own choice.

import { batch, computed, effect, signal } from '@preact/signals';
import { activeDocument } from '../../state/documents.js';
import { showPane } from '../../state/panes.js';
import { lastRun, plan, planned, prediction } from '../state.js';

/** @import { Plan } from '../../../build/engine.js' */

/** @typedef {'plan' | 'splits'} View */

/** By document id. @type {import('@preact/signals').Signal<Record<string, {view: View, vertex?: string} | undefined>>} */
const choices = signal({});

/** @type {(documentId: string, view: View, vertex?: string) => void} */
function choose(documentId, view, vertex = choices.peek()[documentId]?.vertex) {
  choices.value = { ...choices.peek(), [documentId]: { view, vertex } };
}

/**
 * Chooses the view of the open document. It may be called before the document is planned. While the
 * splits cannot be shown, as under an exercise's mask, the figure shows in their place.
 * @type {(view: View, vertex?: string) => void}
 */
export const chooseView = (view, vertex) => choose(activeDocument.peek().id, view, vertex);

/** Brings a vertex's splits into view. @param {string} vertex */
export function showSplits(vertex) {
  batch(() => {
    chooseView('splits', vertex);
    showPane('figure');
  });
}

/** The vertices whose splits can be shown. A mask makes `groups` -1, and an exercise picks on the figure. */
export const mapVertices = computed(() =>
  prediction.value ? [] : (plan.value?.vertices.filter(({ input }) => input && input.groups > 0) ?? []),
);

/** The vertex whose splits are shown, or null while the figure is. */
export const splitsVertex = computed(() => {
  const choice = planned.value && choices.value[planned.value.documentId];
  if (choice?.view !== 'splits') return null;
  return mapVertices.value.find(({ name }) => name === choice.vertex) ?? mapVertices.value[0] ?? null;
});

/** Whether to offer the switch. The splits of records are rarely of interest, so only Details opens those. */
export const offersSplits = computed(() => {
  const wereOpened = Boolean(planned.value && choices.value[planned.value.documentId]?.vertex);
  return splitsVertex.value !== null || mapVertices.value.some(({ columns }) => wereOpened || !columns);
});

/**
 * Whether the only count of interest is the mapper count: one vertex reads files, and any other has one task.
 * @param {Plan} plan
 */
function isAboutMappers({ vertices }) {
  const readsFiles = (/** @type {Plan['vertices'][number]} */ { input, columns }) => input && !columns;
  const [mapper, ...others] = vertices.filter((vertex) => vertex.input || vertex.parallelism !== 1);
  return Boolean(mapper && readsFiles(mapper)) && others.length === 0;
}

// Only a document's first plan picks its view, so that no edit swaps the views under the pointer.
effect(() => {
  if (!planned.value) return;
  const { documentId, plan } = planned.value;
  if (!choices.peek()[documentId]) choose(documentId, isAboutMappers(plan) ? 'splits' : 'plan');
});

// A run is replayed on the figure.
effect(() => {
  if (lastRun.value) chooseView('plan');
});
