// The Run button, which becomes Stop, with a progress bar, while a run is computed.

import { h } from 'preact';
import { stale } from '../state/current.js';
import { progress, running, startRun, stopRun } from '../state/runner.js';
import { button } from './controls.js';
import { count, counted } from './format.js';

/** It is at the top of the plan panel on a desktop and beside the tabs on a phone, so it never scrolls away. */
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
    busy && h(Progress, null),
  );
}

function Progress() {
  const now = progress.value;
  const text = now && (now.text ?? `${count(now.completed)} of ${counted(now.tasks, 'task')} done`);
  return h(
    'label',
    { class: 'run-progress note' },
    h('progress', now && { key: 'known', value: now.completed, max: now.tasks }),
    text ?? 'Starting the run',
  );
}
