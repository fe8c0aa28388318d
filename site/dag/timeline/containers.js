// The run by container: a paged list with a lane for each container.

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { button } from '../../ui/controls.js';
import { counted } from '../../ui/format.js';
import { groupBy } from '../../ui/group-by.js';
import { Pager } from '../../ui/pager.js';
import { Lanes } from '../../ui/timeline/lanes.js';
import { NodeFaults } from './faults.js';
import { Track } from './track.js';

/** @import { Attempt } from '../../../build/engine.js' */
/** @import { DagRun } from '../state.js' */

const ROWS = 16;

/** @param {{attempts: Attempt[], duration: number}} props */
function Container({ attempts, duration }) {
  const [{ container, node }] = attempts;
  const [open, setOpen] = useState(false);
  const label = `container ${container}`;
  const name = [h('code', { title: label }, `#${container}`), node && [' ', h('span', null, `on ${node}`)]];
  return [
    h(
      'div',
      { class: 'lane row' },
      button(name, () => setOpen(!open), { class: 'lane-name', 'aria-expanded': open }),
      h(Track, { label, attempts, duration, inContainer: true }),
    ),
    open && h(NodeFaults, { attempt: attempts[0] }),
  ];
}

/** @param {{run: DagRun, flags: number[]}} props */
export function Containers({ run: { source, duration }, flags }) {
  const [wanted, onMove] = useState(0);
  const question = { containers: { first: wanted + 1, count: ROWS } };
  const { result, error } = useAnswer('trace', source, question, LONG_TIME_LIMIT);
  const total = result?.containers ?? 0;
  // A later run may have fewer containers.
  useEffect(() => {
    if (wanted >= total) onMove(0);
  }, [total]);
  if (!result) return h('p', { class: 'note' }, error?.message);
  return [
    h(
      Lanes,
      { duration, flags },
      [...groupBy(result.attempts, ({ container = 0 }) => container)]
        .sort(([a], [b]) => a - b)
        .map(([key, attempts]) => h(Container, { key, attempts, duration })),
    ),
    result.moreAttempts > 0 &&
      h('p', { class: 'note' }, `And ${counted(result.moreAttempts, 'later attempt')}, not drawn.`),
    h(Pager, { nouns: 'containers', first: wanted, size: ROWS, total, base: 1, onMove }),
  ];
}
