// Runs the DAG, and fetches what the timeline draws of the run.

import { batch, effect } from '@preact/signals';
import { EngineError } from './engine/client.js';
import { call } from './engine/engine.js';
import { offerRetry, reportRefusal } from './planner.js';
import { notify, playhead, run, running, source } from './state.js';

/** @import { Run } from '../build/engine.js' */
/** @import { CallOptions } from './engine/client.js' */

/** A run has Stop, so it may take far longer than other calls. In milliseconds. */
export const RUN_TIME_LIMIT = 120_000;

const MAX_LANES = 100;
/** A lane with more tasks than this shows a profile in place of bars. */
const MAX_BARS = 16;
const PROFILE_BUCKETS = 160;
const MAX_DECISIONS = 50;

/** @type {AbortController | undefined} */
let controller;

export async function startRun() {
  stopRun();
  controller = new AbortController();
  const { signal } = controller;
  const options = { signal, interrupt: true, timeLimit: RUN_TIME_LIMIT };
  const document = source.peek();
  running.value = true;
  notify('engine', null);
  try {
    const result = await call('run', { ...document, brief: true }, options);
    const lanes = await fetchLanes(document, result, options);
    const decisions =
      lanes.length > 0
        ? await call('trace', { ...document, decisions: true, limit: MAX_DECISIONS }, options)
        : null;
    batch(() => {
      run.value = { result, lanes, decisions, source: document };
      playhead.value = 0;
    });
  } catch (error) {
    if (error instanceof EngineError && error.breakdown) offerRetry(error, startRun);
    else reportRefusal(error);
  } finally {
    if (!signal.aborted) running.value = false;
  }
}

export function stopRun() {
  controller?.abort();
  running.value = false;
}

/** The engine does one thing at a time, and the plan of a new text matters more than an old run. */
export function stopRunOnEdit() {
  effect(() => {
    source.value;
    return stopRun;
  });
}

/**
 * @param {{text: string}} document
 * @param {Run} result
 * @param {CallOptions} options
 * @returns {Promise<import('./state.js').Lane[]>}
 */
async function fetchLanes(document, result, options) {
  // An exercise's mask withholds the times.
  if (!result.vertices?.length || result.duration < 0) return [];
  const whole = await call('trace', { ...document, buckets: PROFILE_BUCKETS }, options);
  return Promise.all(
    result.vertices.slice(0, MAX_LANES).map(async (vertex) => {
      const profile = whole.profiles?.find((p) => p.vertex === vertex.name);
      if (vertex.parallelism > MAX_BARS) return { vertex, profile };
      const trace =
        whole.moreAttempts > 0 ? await call('trace', { ...document, vertex: vertex.name }, options) : whole;
      return { vertex, profile, attempts: trace.attempts.filter((a) => a.vertex === vertex.name) };
    }),
  );
}
