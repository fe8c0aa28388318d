import { h } from 'preact';
import { RunBarFrame } from '../../ui/timeline/run-bar.js';
import { EventControls } from '../events/controls.js';
import { watchingEvents } from '../events/state.js';
import { lastRun } from '../state.js';
import { LatestDecision } from './log.js';
import { outcomeOf, transportOf } from './replay.js';

/** Replays the run from under the figure, on a phone. */
export function RunBar() {
  const run = lastRun.value;
  if (!run?.lanes.length) return null;
  if (watchingEvents.value) return h(EventControls, null);
  const props = { ...outcomeOf(run), ...transportOf(run), duration: run.duration };
  return h(RunBarFrame, props, h(LatestDecision, { run }));
}
