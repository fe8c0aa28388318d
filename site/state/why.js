// Opens a number's explanation in the inspector when the number is pressed in any view.

import { batch, signal } from '@preact/signals';
import { showPane } from './panes.js';
import { select } from './selection.js';

/** @typedef {'tasks' | 'connections' | 'outputs' | 'inputs' | 'buffers' | 'buckets'} Topic */

/** Which of the selection's numbers to explain. The Fact with this topic opens, and clears it. */
export const whyTopic = signal(/** @type {Topic | null} */ (null));

/**
 * @param {import('./target.js').Target | null} target With null, the whole plan.
 * @param {Topic} topic
 */
export const showWhy = (target, topic) =>
  batch(() => {
    select(target);
    whyTopic.value = topic;
    showPane('details');
  });
