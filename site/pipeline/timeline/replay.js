// Steps through a run, and fetches the pipeline's state at the playhead.

import { computed } from '@preact/signals';
import { call, LONG_TIME_LIMIT } from '../../engine/engine.js';
import { source } from '../../state/documents.js';
import { atPlayhead, playhead, runIsCurrent, seek } from '../../state/replay.js';
import { indexState } from '../parts.js';
import { planned, run } from '../state.js';

/** @import { StreamState } from '../parts.js' */
/** @import { PipelineRun } from '../state.js' */

const replayed = computed(() => (runIsCurrent.value && run.value?.series ? run.value : null));

/** A snapshot reruns the pipeline up to its time. @type {(run: PipelineRun, at: number) => Promise<StreamState>} */
async function fetchSnapshot({ source, result, duration }, at) {
  if (at >= duration) return result;
  const state = await call('snapshot', { ...source, at, from: at }, { timeLimit: LONG_TIME_LIMIT });
  return { ...state, time: at };
}

const snapshot = atPlayhead(replayed, fetchSnapshot);

/** The state at the playhead, if the run is of the plan that is drawn. */
export const moment = computed(() => {
  const ran = replayed.value;
  if (!ran || planned.value?.source.text !== source.value.text) return null;
  const state = snapshot.value ?? (playhead.value >= ran.duration ? ran.result : null);
  return state && indexState(state);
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

/** @param {PipelineRun} ran */
export const transportOf = ({ result }) => ({
  flag: 'Next event',
  hasFlags: result.events.length > 0,
  onStep: step,
});

/** @param {PipelineRun} ran */
export const outcomeOf = ({ result }) => ({ verdict: result.ending, fine: result.ending === 'finished' });
