// One vertex's lane: a bar for each attempt or, when there are many, the profile of their number.
// It opens into a row for each task of a window.

import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { counted, seconds } from '../../ui/format.js';
import { Pager } from '../../ui/pager.js';
import { skyline } from '../../ui/timeline/scale.js';
import { linkedTo, Track, taskOf } from './track.js';

/** @import { Profile } from '../../../build/engine.js' */

/** @typedef {{lane: import('../state.js').Lane, source: {text: string}, duration: number}} Props */

const ROWS = 8;

/** @param {{profile: Profile, label: string}} props */
function Skyline({ profile: { waiting, working }, label }) {
  const alive = working.map((n, i) => n + waiting[i]);
  const peak = Math.max(1, ...alive);
  return h(
    'div',
    { class: 'track profile', role: 'img', 'aria-label': label },
    h('span', { class: 'waiting', style: { clipPath: skyline(alive, peak) } }),
    h('span', { class: 'working', style: { clipPath: skyline(working, peak) } }),
  );
}

/** @param {Props} props */
function Tasks({ lane, source, duration }) {
  const { name: vertex, parallelism: total } = lane.vertex;
  const [wanted, onMove] = useState(0);
  const first = wanted < total ? wanted : 0;
  const { result, error } = useAnswer(
    'trace',
    source,
    { vertex, tasks: { first, count: ROWS } },
    LONG_TIME_LIMIT,
  );
  const byTask = Map.groupBy(result?.attempts ?? [], ({ task }) => task);
  return h(
    Fragment,
    null,
    error && h('p', { class: 'note' }, error.message),
    [...byTask]
      .sort(([a], [b]) => a - b)
      .map(([task, attempts]) => {
        const label = `${vertex}.${task}`;
        return h(
          'div',
          { key: task, class: 'lane row' },
          h(
            'button',
            { type: 'button', class: 'lane-name', title: label, ...linkedTo(taskOf({ vertex, task })) },
            h('code', null, label),
          ),
          h(Track, { label, attempts, duration }),
        );
      }),
    h(Pager, { nouns: 'tasks', first, size: ROWS, total, onMove }),
  );
}

/** @param {Props} props */
export function Lane(props) {
  const { vertex, attempts, profile } = props.lane;
  const { name, parallelism, state, start, end } = vertex;
  const [open, setOpen] = useState(false);
  return h(
    Fragment,
    null,
    h(
      'div',
      { class: 'lane' },
      h(
        'div',
        { class: 'lane-head' },
        h('button', {
          type: 'button',
          class: 'lane-fold',
          'aria-label': `Tasks of ${name}`,
          'aria-expanded': open,
          disabled: parallelism <= 0,
          onClick: () => setOpen(!open),
        }),
        h(
          'button',
          { type: 'button', class: 'lane-name', title: name, ...linkedTo({ kind: 'vertex', vertex: name }) },
          h('code', null, name),
          ' ',
          h('span', null, counted(parallelism, 'task')),
          state !== 'SUCCEEDED' && [' ', h('b', { class: `lane-state ${state.toLowerCase()}` }, state)],
        ),
        state === 'SUCCEEDED' && h('i', { class: 'sign succeeded', role: 'img', title: state }),
      ),
      profile
        ? h(Skyline, {
            profile,
            label: `${name} ${state.toLowerCase()}: ${seconds(start)} to ${seconds(end)}`,
          })
        : !open && h(Track, { label: name, attempts, duration: props.duration, rows: parallelism }),
    ),
    open && h(Tasks, props),
  );
}
