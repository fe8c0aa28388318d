// One vertex's lane: a bar for each attempt or, if there are many, a chart of how many wait and work.
// It expands into a paged list with a row for each task.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { counted, seconds } from '../../ui/format.js';
import { skyline } from '../../ui/timeline/scale.js';
import { taskName } from './attempt.js';
import { useTasks } from './table.js';
import { linkedTo, Track, taskOf } from './track.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Profile } from '../../../build/engine.js' */
/** @import { Target } from '../../state/target.js' */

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

/** @type {(title: string, target: Target, ...children: ComponentChild[]) => ComponentChild} */
const laneName = (title, target, ...children) =>
  h(
    'button',
    { type: 'button', class: 'lane-name', title, ...linkedTo(target) },
    h('code', null, title),
    children,
  );

/** @param {Props} props */
function Tasks({ lane, source, duration }) {
  const { attempts, pager } = useTasks(source, lane.vertex, ROWS);
  const rows = Array.from(Map.groupBy(attempts, taskName), ([label, attempts]) =>
    h(
      'div',
      { key: label, class: 'lane row' },
      laneName(label, taskOf(attempts[0])),
      h(Track, { label, attempts, duration }),
    ),
  );
  return [rows, pager];
}

/** @param {Props} props */
export function Lane(props) {
  const { vertex, attempts, profile } = props.lane;
  const { name, parallelism, state, start, end } = vertex;
  const [open, setOpen] = useState(false);
  const label = `${name} ${state.toLowerCase()}: ${seconds(start)} to ${seconds(end)}`;
  return [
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
        laneName(
          name,
          { kind: 'vertex', vertex: name },
          ' ',
          h('span', null, counted(parallelism, 'task')),
          state !== 'SUCCEEDED' && [' ', h('b', { class: `lane-state ${state.toLowerCase()}` }, state)],
        ),
        state === 'SUCCEEDED' && h('i', { class: 'sign succeeded', role: 'img', title: state }),
      ),
      profile
        ? h(Skyline, { profile, label })
        : !open && h(Track, { label: name, attempts, duration: props.duration, rows: parallelism }),
    ),
    open && h(Tasks, props),
  ];
}
