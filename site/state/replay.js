// The playhead of the latest run.

import { computed, effect, signal } from '@preact/signals';
import { latestRun } from './current.js';
import { source } from './documents.js';

/** In simulated milliseconds. */
export const playhead = signal(0);
export const playing = signal(false);
/** Simulated time divided by real time. */
export const speed = signal(1);

/** Whether there is a run, and the document has not changed since. */
export const runIsCurrent = computed(
  () => JSON.stringify(latestRun.value?.source) === JSON.stringify(source.value),
);

const duration = () => latestRun.peek()?.duration ?? 0;

/** @param {number | bigint} time */
export function seek(time) {
  playing.value = false;
  playhead.value = Number(time);
}

export function playOrPause() {
  if (!playing.peek() && playhead.peek() >= duration()) playhead.value = 0;
  playing.value = !playing.peek();
}

export function startReplaying() {
  effect(() => {
    latestRun.value;
    runIsCurrent.value;
    playing.value = false;
  });
  effect(() => {
    if (playing.value) return play(speed.value);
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
