// Moves the playhead, and works out what the figure shows at it.

import { computed, effect, signal } from '@preact/signals';
import { call, LONG_TIME_LIMIT } from '../engine/engine.js';
import { targetKey } from '../figure/target.js';
import { reportRefusal } from '../planner.js';
import { currentRun, playhead, replayed, run, selection } from '../state.js';
import { phaseAt } from './attempt.js';

/** @import { Attempt, RecordPath } from '../../build/engine.js' */

export const playing = signal(false);
/** Simulated time over real time. */
export const speed = signal(1);
/** The path of the record that is being followed. */
export const trail = signal(/** @type {RecordPath | null} */ (null));
/** The attempts of the selected task, which a lane of many tasks does not have. */
export const selectedAttempts = signal(/** @type {Attempt[]} */ ([]));

const duration = () => replayed.peek()?.duration ?? 0;

/** @param {number | bigint} time */
export function seek(time) {
  playing.value = false;
  playhead.value = Number(time);
}

export function playOrPause() {
  if (!playing.peek() && playhead.peek() >= duration()) playhead.value = 0;
  playing.value = !playing.peek();
}

/** The steps that have been asked for, in order. */
let steps = Promise.resolve();

/**
 * Goes to the nearest event, or the nearest decision, on one side of the playhead.
 * @param {'before' | 'after'} side
 */
export function step(side, decisions = false) {
  playing.value = false;
  steps = steps
    .then(async () => {
      const [ran, now] = [run.peek(), playhead.peek()];
      if (!ran) return;
      const question = { ...ran.source, from: now, to: now, limit: 1, neighbours: true, decisions };
      const { neighbours } = await call('trace', question, { timeLimit: LONG_TIME_LIMIT });
      if (neighbours && run.peek() === ran && playhead.peek() === now) seek(neighbours[side]);
    })
    .catch(reportRefusal);
}

export function startReplaying() {
  effect(() => {
    replayed.value;
    currentRun.value;
    playing.value = false;
  });
  effect(() => {
    if (playing.value) return play(speed.value);
  });
  effect(() => {
    const [ran, target] = [currentRun.value, selection.value];
    trail.value = null;
    selectedAttempts.value = [];
    if (!ran?.lanes.length || target?.kind !== 'task') return;
    if (!ran.result.vertices.some(({ name }) => name === target.vertex)) return;
    const controller = new AbortController();
    const question = { ...ran.source, vertex: target.vertex, tasks: { first: target.task, count: 1 } };
    call('trace', question, { signal: controller.signal, timeLimit: LONG_TIME_LIMIT }).then((trace) => {
      selectedAttempts.value = trace.attempts;
    }, reportRefusal);
    return () => controller.abort();
  });
}

/**
 * Advances the playhead with each frame, until the function that it returns is called.
 * @param {number} rate
 */
function play(rate) {
  const [from, began] = [playhead.peek(), performance.now()];
  let frame = requestAnimationFrame(function advance() {
    frame = requestAnimationFrame(advance);
    playhead.value = Math.min(duration(), from + Math.round((performance.now() - began) * rate));
    if (playhead.peek() === duration()) playing.value = false;
  });
  return () => cancelAnimationFrame(frame);
}

/** The attempts of each task that the figure may draw, by its target's key. */
const drawnTasks = computed(() => {
  /** @param {Attempt[]} attempts */
  const byTask = (attempts) =>
    Map.groupBy(attempts, ({ vertex, task }) => targetKey({ kind: 'task', vertex, task }));
  const ofLanes = currentRun.value?.lanes.flatMap(({ attempts }) => attempts) ?? [];
  return new Map([...byTask(ofLanes), ...byTask(selectedAttempts.value)]);
});

/** Each drawn task's phase, as text, so that the figure redraws only when one changes. */
const phases = computed(() =>
  JSON.stringify([...drawnTasks.value].map(([key, attempts]) => [key, phaseAt(attempts, playhead.value)])),
);

/** @type {import('@preact/signals').ReadonlySignal<import('../figure/draw/run.js').Overlay | null>} */
export const overlay = computed(() =>
  currentRun.value?.lanes.length ? { phases: new Map(JSON.parse(phases.value)), trail: trail.value } : null,
);
