// The view of a DAG that a link carries: the plan or a vertex's splits, and the event being watched.

import { batch, effect, untracked } from '@preact/signals';
import { onlySelection, TOPICS, topic } from './events/filter.js';
import { drawnStep, stepWindow, watchingEvents } from './events/state.js';
import { chooseView, mapVertices, splitsVertex } from './splits/state.js';
import { currentRun } from './state.js';

/** @import { View } from '../state/kind.js' */

/** @returns {View} */
export function captureView() {
  const step = drawnStep.value;
  return {
    ...(mapVertices.value.length > 0 && { splits: splitsVertex.value?.name ?? false }),
    ...(step && {
      event: { index: Number(step.index), topic: topic.value, onlySelection: onlySelection.value },
    }),
  };
}

/** @param {View} view */
export function restoreView({ splits, event }) {
  if (splits === false) chooseView('plan');
  else if (splits !== undefined) chooseView('splits', splits);
  if (event && Object.hasOwn(TOPICS, event.topic)) watchEvent(event);
  else watchingEvents.value = false;
}

/** @param {NonNullable<View['event']>} event */
async function watchEvent(event) {
  const run = currentRun.peek();
  if (!run) return;
  batch(() => {
    stepWindow.value = null;
    topic.value = event.topic;
    onlySelection.value = event.onlySelection;
    watchingEvents.value = true;
  });
  // The Events view reports a failure to load.
  const player = await import('./events/player.js').catch(() => null);
  // The player first finds the step at the playhead, which may be a later one of the same millisecond.
  effect(function () {
    const isWatched = watchingEvents.value && currentRun.value === run;
    if (isWatched && !stepWindow.value) return;
    this.dispose();
    if (isWatched) untracked(() => player?.goTo(event.index));
  });
}
