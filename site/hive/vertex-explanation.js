// What a row of the vertex table opens into: what the count depends on, and the steps behind it.

import { h } from 'preact';
import { plan } from '../dag/state.js';
import { vertexTarget } from '../state/target.js';
import { showWhy } from '../state/why.js';
import { button } from '../ui/controls.js';
import { Steps } from '../ui/facts.js';
import { Place } from '../ui/problems.js';
import { List } from './parts.js';
import { plotVertex } from './plot.js';
import { jumpTo } from './sections.js';
import { tuneVertex } from './tune.js';

/** @import { Review, ReviewVertex } from '../../build/engine.js' */

/** @param {{vertex: ReviewVertex, review: Review}} props */
export function VertexExplanation({ vertex: { name, input, tunable, caveats, range }, review }) {
  const planned = plan.value?.vertices.find((candidate) => candidate.name === name);
  const assumed = review.assumptions
    .filter(({ subject }) => subject === name || subject === input)
    .map(({ text }) => [h('strong', null, 'Assumed: '), text]);
  function tune() {
    tuneVertex(name);
    plotVertex(name);
    jumpTo('job-target');
  }
  return h(
    'div',
    { role: 'group', 'aria-label': `Explanation of ${name}` },
    h(
      'div',
      null,
      h(List, { items: [...caveats, ...assumed] }),
      h(
        'div',
        { class: 'job-actions' },
        tunable && button(`Tune ${name}`, tune),
        button('All details', () => showWhy(vertexTarget(name), 'tasks')),
        h(Place, { range }),
      ),
    ),
    planned && h(Steps, { steps: [...planned.why, ...(planned.forecast?.why ?? [])] }),
  );
}
