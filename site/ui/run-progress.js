// How far a run has got.

import { h } from 'preact';
import { progress, running } from '../state/runner.js';
import { count, counted } from './format.js';

export function Progress() {
  if (!running.value) return null;
  const heard = progress.value;
  return h(
    'label',
    { class: 'run-progress note' },
    heard ? h('progress', { key: 'known', value: heard.completed, max: heard.tasks }) : h('progress', null),
    heard
      ? (heard.text ?? `${count(heard.completed)} of ${counted(heard.tasks, 'task')} done`)
      : 'Starting the run',
  );
}
