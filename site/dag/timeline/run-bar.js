import { h } from 'preact';
import { RunBarFrame } from '../../ui/timeline/run-bar.js';
import { watchingEvents } from '../events/state.js';
import { lastRun } from '../state.js';
import { LatestDecision } from './log.js';
import { outcomeOf, transportOf } from './replay.js';

/** Replays the run from under the figure, on a phone. */
export function RunBar() {
  const run = lastRun.value;
  // Events have controls of their own there.
  if (!run?.lanes.length || watchingEvents.value) return null;
  const props = { ...outcomeOf(run), ...transportOf(run), duration: run.duration };
  return h(RunBarFrame, props, h(LatestDecision, { run }));
}
