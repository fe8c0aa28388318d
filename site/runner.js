// Runs the DAG or the pipeline, and fetches what the timeline and the figure draw of the run.

import { batch, effect } from '@preact/signals';
import { EngineError } from './engine/client.js';
import { call, LONG_TIME_LIMIT } from './engine/engine.js';
import { loadPipelines } from './pipeline/lazy.js';
import { offerRetry, reportRefusal } from './planner.js';
import { notify, panel, playhead, progress, run, running, sheet, source } from './state.js';

/** @import { Run } from '../build/engine.js' */
/** @import { CallOptions } from './engine/client.js' */

const MAX_LANES = 100;
/** A lane with more tasks than this shows a profile in place of bars. */
const MAX_BARS = 16;
const PROFILE_BUCKETS = 160;

/** @type {AbortController | undefined} */
let controller;

export async function startRun() {
  stopRun();
  controller = new AbortController();
  const { signal } = controller;
  /** @type {CallOptions} */
  const options = {
    signal,
    interrupt: true,
    timeLimit: LONG_TIME_LIMIT,
    onProgress: (heard) => {
      progress.value = heard;
    },
  };
  const document = source.peek();
  progress.value = null;
  running.value = true;
  notify('engine', null);
  try {
    // A link runs its text before that is planned.
    const { kind } = await call('detect', { text: document.text }, { signal });
    const perform = kind === 'pipeline' ? (await loadPipelines())?.runPipeline : runDAG;
    await perform?.(document, options);
    // A phone needs the room, but an exercise's question stays in view.
    if (panel.peek() === 'lesson' && sheet.peek().kind !== 'exercise') panel.value = null;
  } catch (error) {
    if (error instanceof EngineError && error.breakdown) offerRetry(error, startRun);
    else reportRefusal(error);
  } finally {
    if (!signal.aborted) running.value = false;
  }
}

/**
 * @param {{text: string}} document
 * @param {CallOptions} options
 */
async function runDAG(document, options) {
  const result = await call('run', { ...document, brief: true }, options);
  const lanes = await fetchLanes(document, result, options);
  const decisions = lanes.length > 0 ? await call('trace', { ...document, decisions: true }, options) : null;
  batch(() => {
    run.value = { result, lanes, decisions, source: document };
    playhead.value = 0;
  });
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
  /** @type {(vertex: string, first: number, count: number) => Promise<import('../build/engine.js').Attempt[]>} */
  const attemptsOf = async (vertex, first, count) => {
    const { attempts } =
      whole.moreAttempts > 0
        ? await call('trace', { ...document, vertex, tasks: { first, count } }, options)
        : whole;
    return attempts.filter((a) => a.vertex === vertex && a.task >= first && a.task < first + count);
  };
  return Promise.all(
    result.vertices.slice(0, MAX_LANES).map(async (vertex) => {
      const { name, parallelism } = vertex;
      if (parallelism <= MAX_BARS) return { vertex, attempts: await attemptsOf(name, 0, MAX_BARS) };
      const ends = await Promise.all([attemptsOf(name, 0, 2), attemptsOf(name, parallelism - 1, 1)]);
      return { vertex, attempts: ends.flat(), profile: whole.profiles?.find((p) => p.vertex === name) };
    }),
  );
}
