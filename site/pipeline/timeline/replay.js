// Steps through a run, and fetches the pipeline's state at the playhead.

import { computed, effect, signal } from '@preact/signals';
import { call, LONG_TIME_LIMIT } from '../../engine/engine.js';
import { source } from '../../state/documents.js';
import { reportEngineError } from '../../state/notices.js';
import { playhead, runIsCurrent, seek } from '../../state/replay.js';
import { indexState } from '../parts.js';
import { planned, run } from '../state.js';

/** @import { StreamState } from '../parts.js' */
/** @import { PipelineRun } from '../state.js' */

/** The snapshot that was last fetched, with its run. */
const fetched = signal(/** @type {{run: PipelineRun, state: StreamState} | null} */ (null));

/** The latest run's last fetched state, which may lag the playhead. A new run starts with its final state. */
const snapshot = computed(() => {
  if (!run.value?.series) return null;
  return fetched.value?.run === run.value ? fetched.value.state : run.value.result;
});

/** The state at the playhead, if the run is of the plan that is drawn. */
export const moment = computed(() =>
  snapshot.value && runIsCurrent.value && planned.value?.source.text === source.value.text
    ? indexState(snapshot.value)
    : null,
);

let fetching = false;

/** A snapshot reruns the pipeline up to its time, so only the latest playhead position is fetched next. */
async function catchUp() {
  fetching = true;
  try {
    for (let ran = run.peek(); ran?.series && runIsCurrent.peek(); ran = run.peek()) {
      const at = Math.min(Math.round(playhead.peek()), Number(ran.result.time));
      if (at === snapshot.peek()?.time) return;
      const question = { ...ran.source, at, from: at };
      const state =
        at === ran.result.time
          ? ran.result
          : await call('snapshot', question, { timeLimit: LONG_TIME_LIMIT });
      if (ran === run.peek()) fetched.value = { run: ran, state: { ...state, time: at } };
    }
  } finally {
    fetching = false;
  }
}

effect(() => {
  playhead.value;
  run.value;
  if (runIsCurrent.value && !fetching) catchUp().catch(reportEngineError);
});

/**
 * Goes to the nearest sample, or the nearest listed event, on one side of the playhead.
 * @param {'before' | 'after'} side
 */
export function step(side, toEvent = false) {
  const [ran, now] = [run.peek(), playhead.peek()];
  if (!ran?.series) return;
  const times = toEvent ? ran.result.events.map(({ time }) => time) : ran.series.times;
  seek(
    side === 'after'
      ? (times.find((time) => time > now) ?? ran.result.time)
      : (times.findLast((time) => time < now) ?? 0),
  );
}
