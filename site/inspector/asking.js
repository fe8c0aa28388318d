// Takes a press on a number, wherever it is shown, to its steps in the inspector.

import { batch, signal } from '@preact/signals';
import { panel, select } from '../state.js';

/** @typedef {'tasks' | 'connections' | 'outputs' | 'inputs' | 'buffers' | 'buckets'} Topic */

/** The number of the selection that is asked about, until its fact has opened. */
export const asked = signal(/** @type {Topic | null} */ (null));

/**
 * @param {import('../figure/target.js').Target | null} target With null, the whole plan.
 * @param {Topic} topic
 */
export const ask = (target, topic) =>
  batch(() => {
    select(target);
    asked.value = topic;
    panel.value = 'details';
  });
