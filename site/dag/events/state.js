// Which event of a run is being watched. Unlike the views, this file is in the first screen's bundle.

import { batch, computed, effect, signal } from '@preact/signals';
import { showPane } from '../../state/panes.js';
import { playhead } from '../../state/replay.js';
import { startRun } from '../../state/runner.js';
import { currentRun, lastRun } from '../state.js';

/** @import { Attempt, EventSteps, RecordPath } from '../../../build/engine.js' */
/** @import { DagRun } from '../state.js' */

/** @typedef {'vertex-manager-event' | 'data-movement-event' | 'input-read-error-event'} WatchedKind */

/** The steps around the one that is shown, which is the one at `index`. @typedef {EventSteps & {run: DagRun}} StepWindow */

/** Whether the timeline pane shows its Events view. The pane's view switch reads and sets it. */
export const watchingEvents = signal(false);

// After a run is closed, as it is with its document, the next one opens on its lanes.
effect(() => {
  if (!lastRun.value) watchingEvents.value = false;
});

/** Whether the figure takes part. It does not without a run of the current text, or under an exercise's mask. */
export const figureShowsEvents = computed(
  () => watchingEvents.value && Boolean(currentRun.value?.lanes.length),
);

/** A request to go to the first event of a kind. It is cleared once the engine has been asked. */
export const requestedKind = signal(/** @type {WatchedKind | null} */ (null));

export const stepWindow = signal(/** @type {StepWindow | null} */ (null));

export const shownStep = computed(() => {
  const shown = stepWindow.value;
  return shown?.steps.find(({ index }) => index === shown.index) ?? null;
});

/** The step that the figure draws. There is none once the text has changed since the run. */
export const drawnStep = computed(() =>
  watchingEvents.value && stepWindow.value?.run === currentRun.value ? shownStep.value : null,
);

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

// Many steps share one millisecond, and the playhead shows that millisecond's end. The next two
// exports tell the figure what has not happened yet at the step.

const stepAtPlayhead = computed(() => (drawnStep.value?.time === playhead.value ? drawnStep.value : null));

/** How many of the run's reconfigurations the figure may show. */
export const reconfigurationsShown = computed(() => stepAtPlayhead.value?.reconfigurations ?? Infinity);

/**
 * Cuts the history of some attempts off at the step.
 * @param {Attempt[]} attempts
 * @returns {Attempt[]}
 */
export function asOfStep(attempts) {
  const step = stepAtPlayhead.value;
  if (!step) return attempts;
  const changes = (stepWindow.value?.changes ?? []).filter(({ time }) => time === step.time);
  return attempts.map((attempt) => {
    const own = changes.filter(
      ({ vertex, task, attempt: number }) =>
        vertex === attempt.vertex && task === attempt.task && number === attempt.attempt,
    );
    if (own.length === 0) return attempt;
    const earlier = attempt.history.filter(({ time }) => time < step.time);
    return { ...attempt, history: [...earlier, ...own.filter(({ position }) => position <= step.position)] };
  });
}

/** The connection that the step concerns, as a path that the figure highlights like a record's. */
export const eventTrail = computed(() => {
  const { edge, from, to } = drawnStep.value ?? {};
  // A read error travels against the flow.
  const [source, destination] = from?.input === undefined ? [from, to] : [to, from];
  if (edge === undefined || source?.output === undefined || !destination) return null;
  const stops = [
    { ...source, hops: [] },
    { ...destination, hops: [{ edge, source: source.task, output: source.output }] },
  ];
  return /** @type {RecordPath} */ ({ stops, moreStops: 0 });
});
