// The Run button, which becomes Stop, with a progress bar, while a run is computed.

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { stale } from '../state/current.js';
import { progress, running, startRun, stopRun } from '../state/runner.js';
import { button } from './controls.js';
import { count, counted } from './format.js';

/** The button stays Run for this many milliseconds of a run, so that a second press does not stop it. */
const STOP_DELAY = 500;

/** It is at the top of the plan panel on a desktop and beside the tabs on a phone, so it never scrolls away. */
export function RunButton() {
  const busy = running.value;
  const [waited, setWaited] = useState(false);
  useEffect(() => {
    setWaited(false);
    if (!busy) return;
    const timer = setTimeout(() => setWaited(true), STOP_DELAY);
    return () => clearTimeout(timer);
  }, [busy]);
  const stops = busy && waited;
  /** @param {MouseEvent} event */
  function onClick(event) {
    // A system's double-click time can be longer than the delay.
    if (event.detail > 1 && running.peek()) return;
    if (!running.peek()) startRun();
    else if (stops) stopRun();
  }
  return h(
    'div',
    { class: 'run-place' },
    button(stops ? 'Stop' : 'Run', onClick, {
      class: 'primary run',
      'data-busy': stops,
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
