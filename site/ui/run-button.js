// Run, which is Stop while a run is computed, with how far that has got.

import { h } from 'preact';
import { stale } from '../state/current.js';
import { running, startRun, stopRun } from '../state/runner.js';
import { button } from './controls.js';
import { Progress } from './run-progress.js';

/** A desktop has it in the plan panel's head and a phone beside its tabs, so that neither scrolls it away. */
export function RunButton() {
  const busy = running.value;
  return h(
    'div',
    { class: 'run-place' },
    button(busy ? 'Stop' : 'Run', busy ? stopRun : startRun, {
      class: 'primary run',
      'data-busy': busy,
      disabled: stale.value,
    }),
    h(Progress, null),
  );
}
