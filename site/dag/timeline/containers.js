// The run by container: a paged list with a lane for each container.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { button } from '../../ui/controls.js';
import { counted } from '../../ui/format.js';
import { Pager } from '../../ui/pager.js';
import { NodeFaults } from './faults.js';
import { Track } from './track.js';

/** @import { Attempt } from '../../../build/engine.js' */

const ROWS = 8;

/** @param {{attempts: Attempt[], duration: number}} props */
function Container({ attempts, duration }) {
  const [{ container, node }] = attempts;
  const [open, setOpen] = useState(false);
  const label = `container ${container}`;
  const name = h('code', { title: label }, `#${container}`);
  const attributes = { class: 'lane-name', 'aria-expanded': open };
  return [
    h(
      'div',
      { class: 'lane row' },
      node
        ? button([name, ' ', h('span', null, `on ${node}`)], () => setOpen(!open), attributes)
        : h('p', { class: 'lane-name' }, name),
      h(Track, { label, attempts, duration, inContainer: true }),
    ),
    open && node && h(NodeFaults, { node }),
  ];
}

/** @param {{source: {text: string}, duration: number}} props */
export function Containers({ source, duration }) {
  const [first, onMove] = useState(0);
  const question = { containers: { first: first + 1, count: ROWS } };
  const { result, error } = useAnswer('trace', source, question, LONG_TIME_LIMIT);
  if (!result) return h('p', { class: 'note' }, error?.message);
  return [
    [...Map.groupBy(result.attempts, ({ container = 0 }) => container)]
      .sort(([a], [b]) => a - b)
      .map(([key, attempts]) => h(Container, { key, attempts, duration })),
    result.moreAttempts > 0 &&
      h('p', { class: 'note' }, `And ${counted(result.moreAttempts, 'later attempt')}, not drawn.`),
    h(Pager, { nouns: 'containers', first, size: ROWS, total: result.containers ?? 0, base: 1, onMove }),
  ];
}
