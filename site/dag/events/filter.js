// Which of a run's steps are listed, and in how much detail.

import { computed, effect, signal } from '@preact/signals';
import { selection } from '../../state/selection.js';
import { lastRun } from '../state.js';

/** @import { EventStepKind } from '../../../build/engine.js' */

/** @type {Record<string, {label: string, kinds?: EventStepKind[]}>} */
export const TOPICS = {
  all: { label: 'All events' },
  data: { label: 'DataMovementEvents', kinds: ['data-movement-event'] },
  managers: {
    label: 'Vertex managers',
    kinds: ['vertex-manager-event', 'vertex-manager-call', 'context-call'],
  },
  failures: {
    label: 'Failures',
    kinds: ['input-read-error-event', 'output-failed', 'input-failed-event', 'failure'],
  },
};

export const topic = signal('all');
export const onlySelection = signal(false);
/** Whether an arrow lists the classes that only pass its event on. */
export const showsVia = signal(false);

export function clearFilter() {
  topic.value = 'all';
  onlySelection.value = false;
}

effect(() => {
  if (!lastRun.value) clearFilter();
});

/** The selected task, vertex or edge, if the run has it. */
export const scope = computed(() => {
  const [target, result] = [selection.value, lastRun.value?.result];
  if (target?.kind === 'edge') {
    const edge = result?.edges[target.edge];
    return edge && { name: `${edge.from} → ${edge.to}`, filter: { edge: target.edge } };
  }
  if (!target || target.kind === 'group') return undefined;
  const { vertex } = target;
  if (!result?.vertices.some(({ name }) => name === vertex)) return undefined;
  if (target.kind === 'vertex') return { name: vertex, filter: { vertex } };
  return { name: `${vertex}.${target.task}`, filter: { vertex, task: target.task } };
});

/** The filter's part of a request, as text, so that an equal filter changes nothing. */
export const filterJson = computed(() =>
  JSON.stringify({ kinds: TOPICS[topic.value].kinds, ...(onlySelection.value && scope.value?.filter) }),
);
