// The steps behind a grouping's numbers, and its log.

import { h } from 'preact';
import { Steps } from '../../ui/facts.js';
import { Fold } from '../../ui/fold.js';

/** @param {{trace: import('./trace.js').Trace, log: string[]}} props */
export function Why({ trace, log }) {
  const lines = log.map((line) => h('li', null, h('samp', null, line)));
  return h(
    'div',
    { class: 'splits-why' },
    h(Fold, { title: 'What Hive and Tez log' }, h('ol', { class: 'steps log-lines' }, lines)),
    h(Steps, { steps: trace.why }),
  );
}
