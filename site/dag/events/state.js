// Whether a run is being watched one event at a time. This file is in the first screen's bundle.

import { batch, signal } from '@preact/signals';
import { showPane } from '../../state/panes.js';
import { startRun } from '../../state/runner.js';
import { currentRun } from '../state.js';

/** @typedef {'vertex-manager-event' | 'data-movement-event' | 'input-read-error-event'} WatchedKind */

/** Whether the timeline pane shows its Events view. The pane's view switch reads and sets it. */
export const watchingEvents = signal(false);

/** A request to go to the first event of a kind. It is cleared once that event is shown. */
export const requestedKind = signal(/** @type {WatchedKind | null} */ (null));

/**
 * Opens the Events view at the first event of a kind, and runs the DAG first if it has to.
 * @param {WatchedKind} kind
 */
export async function watchEvents(kind) {
  if (!currentRun.peek()) await startRun();
  if (!currentRun.peek()) return;
  batch(() => {
    watchingEvents.value = true;
    requestedKind.value = kind;
    showPane('run');
  });
}
