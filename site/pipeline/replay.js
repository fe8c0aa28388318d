// Runs a pipeline, and keeps its state at the playhead at hand.

/** @import { StreamState } from './parts.js' */
/** @import { CallOptions } from '../engine/client.js' */
import { batch, computed, effect, signal } from '@preact/signals';
import { call, LONG_TIME_LIMIT } from '../engine/engine.js';
import { seconds } from '../format.js';
import { reportRefusal } from '../planner.js';
import { pipelined, playhead, progress, source, streamed } from '../state.js';
import { seek } from '../timeline/replay.js';
import { indexState } from './parts.js';

/** The latest run's state, at the playhead or on its way there. */
const snapshot = signal(/** @type {StreamState | null} */ (null));

/**
 * Runs a pipeline, and leaves the playhead at the end, which the result's sentence is about.
 * @param {{text: string}} document
 * @param {CallOptions} options
 */
export async function runPipeline(document, options) {
  // The first pass fills half of the bar as it goes. The second tells nothing from within.
  const onProgress = ({ completed = 0, tasks = 1 }) => {
    progress.value = { completed, tasks: 2 * tasks, text: 'Pass 1 of 2: running the pipeline' };
  };
  onProgress({});
  const result = await call('stream', document, { ...options, onProgress });
  // An exercise's mask, or a run that could not start, leaves nothing to replay.
  const replayable = result.vertices.length > 0;
  if (replayable) {
    progress.value = { completed: 1, tasks: 2, text: `Pass 2 of 2: sampling its ${seconds(result.time)}` };
  }
  const first = replayable ? await call('snapshot', { ...document, at: 0, series: true }, options) : null;
  batch(() => {
    streamed.value = { result, series: first?.series ?? null, source: document };
    snapshot.value = replayable ? result : null;
    seek(result.time);
  });
}

/** Whether the document has changed since the latest run. */
export const outdated = computed(
  () => JSON.stringify(streamed.value?.source) !== JSON.stringify(source.value),
);

/** The run at the playhead, if it is a run of the plan that is drawn. */
export const moment = computed(() =>
  snapshot.value && !outdated.value && pipelined.value?.source.text === source.value.text
    ? indexState(snapshot.value)
    : null,
);

let asking = false;

/** A snapshot costs a run up to its time, so the playhead's moves during one are skipped. */
async function catchUp() {
  asking = true;
  try {
    for (let ran = streamed.peek(); ran?.series && !outdated.peek(); ran = streamed.peek()) {
      const at = Math.min(Math.round(playhead.peek()), Number(ran.result.time));
      if (at === snapshot.peek()?.time) return;
      const question = { ...ran.source, at, from: at };
      const state =
        at === ran.result.time
          ? ran.result
          : await call('snapshot', question, { timeLimit: LONG_TIME_LIMIT });
      if (ran === streamed.peek()) snapshot.value = { ...state, time: at };
    }
  } finally {
    asking = false;
  }
}

effect(() => {
  playhead.value;
  if (!outdated.value && !asking) catchUp().catch(reportRefusal);
});

/**
 * Goes to the nearest sample, or the nearest listed event, on one side of the playhead.
 * @param {'before' | 'after'} side
 */
export function step(side, toEvent = false) {
  const [ran, now] = [streamed.peek(), playhead.peek()];
  if (!ran?.series) return;
  const times = toEvent ? ran.result.events.map(({ time }) => time) : ran.series.times;
  seek(
    side === 'after'
      ? (times.find((time) => time > now) ?? ran.result.time)
      : (times.findLast((time) => time < now) ?? 0),
  );
}
