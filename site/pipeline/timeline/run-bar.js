import { h } from 'preact';
import { RunBarFrame } from '../../ui/timeline/run-bar.js';
import { run } from '../state.js';
import { outcomeOf, transportOf } from './replay.js';

/** Replays the run from under the figure, on a phone. */
export function RunBar() {
  const ran = run.value;
  if (!ran?.series) return null;
  return h(RunBarFrame, { ...outcomeOf(ran), ...transportOf(ran), duration: ran.duration });
}
