// Takes a press on a number, wherever it is shown, to its steps in the inspector.

import { batch, signal } from '@preact/signals';
import { panel } from './routes.js';
import { select } from './selection.js';

/** @typedef {'tasks' | 'connections' | 'outputs' | 'inputs' | 'buffers' | 'buckets'} Topic */

/** The number of the selection that is asked about, until its fact has opened. */
export const whyTopic = signal(/** @type {Topic | null} */ (null));

/**
 * @param {import('./target.js').Target | null} target With null, the whole plan.
 * @param {Topic} topic
 */
export const showWhy = (target, topic) =>
  batch(() => {
    select(target);
    whyTopic.value = topic;
    panel.value = 'details';
  });
