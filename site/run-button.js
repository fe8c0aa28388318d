// Run, which is Stop while a run is computed, with how far that has got.

import { h } from 'preact';
import { startRun, stopRun } from './runner.js';
import { running, stale } from './state.js';
import { Progress } from './timeline/progress.js';

/** A desktop has it in the plate's head and a phone beside its tabs, so that neither scrolls it away. */
export function RunButton() {
  const busy = running.value;
  return h(
    'div',
    { class: 'run-place' },
    h(
      'button',
      {
        type: 'button',
        class: 'primary run',
        'data-busy': busy,
        disabled: stale.value,
        onClick: busy ? stopRun : startRun,
      },
      busy ? 'Stop' : 'Run',
    ),
    h(Progress, null),
  );
}
