// The timeline's chart: the ruler, the lanes, a flag for each decision, and the playhead.

import { h } from 'preact';
import { playhead, seek } from '../../state/replay.js';
import { hover } from '../../state/selection.js';
import { sameTarget } from '../../state/target.js';
import { button } from '../../ui/controls.js';
import { counted } from '../../ui/format.js';
import { along } from '../../ui/timeline/scale.js';
import { Ruler } from '../../ui/timeline/transport.js';
import { describe } from './attempt.js';
import { Containers } from './containers.js';
import { Lane } from './lane.js';
import { selectedAttempts, step } from './replay.js';
import { AttemptTable } from './table.js';
import { taskOf } from './track.js';

/** @import { DagRun } from '../state.js' */

/** @typedef {'vertex' | 'container' | 'table'} View */

/** Flags may overlap, so only the last one passed, or else the first, has a caption. @param {{run: DagRun}} props */
function Caption({ run }) {
  const events = run.decisions?.events ?? [];
  const shown = events.findLast(({ time }) => time <= playhead.value) ?? events[0];
  if (!shown) return null;
  const { time, text } = shown;
  return h(
    'div',
    { class: 'flag-caption', style: { '--at': along(time, run.duration) } },
    button(text, () => seek(time), { title: text }),
  );
}

/** @param {{duration: number}} props */
const Playhead = ({ duration }) =>
  h('span', { class: 'playhead', style: { left: along(playhead.value, duration) } });

/** @param {{run: DagRun}} props */
function Marks({ run: { decisions, duration } }) {
  const times = new Set(decisions?.events.map(({ time }) => time));
  return h(
    'div',
    { class: 'marks' },
    [...times].map((time) => h('span', { class: 'flag', style: { left: along(time, duration) } })),
    h(Playhead, { duration }),
  );
}

/** @param {{run: DagRun}} props */
function Legend({ run: { lanes, result } }) {
  // A profile does not distinguish the two kinds of waiting.
  const profiles = lanes.some(({ profile }) => profile);
  /** @type {(kind: string, meaning: string) => import('preact').ComponentChild} */
  const key = (kind, meaning) => h('span', null, h('i', { class: kind }), meaning);
  return h(
    'p',
    { class: 'legend' },
    key('queued', 'waits for a container'),
    key('waiting', profiles ? 'waits for a container or input' : 'waits for input'),
    key('working', 'works'),
    key('critical', 'critical path'),
    result.vertices.some((v) => v.failedAttempts > 0) && key('sign failed', 'fails'),
    result.vertices.some((v) => v.killedAttempts > 0) && key('sign killed', 'is killed'),
  );
}

/** Describes the last attempt of the task in focus. @param {{run: DagRun}} props */
function AttemptSummary({ run }) {
  const pointed = run.lanes
    .flatMap(({ attempts }) => attempts)
    .findLast((a) => sameTarget(taskOf(a), hover.value));
  const attempt = pointed ?? selectedAttempts.value.at(-1);
  return h(
    'p',
    { class: 'note story' },
    attempt ? describe(attempt) : 'Select a bar to see what its task waited for, or to make it fail.',
  );
}

/** @param {{run: DagRun, view: View}} props */
export function Chart({ run, view }) {
  const { result, lanes, source, duration } = run;
  const hidden = result.vertices.length - lanes.length;
  return h(
    'div',
    { class: 'chart' },
    h(Ruler, { duration, onStep: step }),
    view === 'table'
      ? lanes.map(({ vertex }) => h(AttemptTable, { key: vertex.name, source, vertex }))
      : h(
          'div',
          { class: 'lanes' },
          h(Caption, { run }),
          view === 'vertex'
            ? lanes.map((lane) => h(Lane, { key: lane.vertex.name, lane, source, duration }))
            : h(Containers, { key: source, source, duration }),
          h(Marks, { run }),
        ),
    hidden > 0 &&
      view !== 'container' &&
      h('p', { class: 'note' }, `And ${counted(hidden, 'more lane')}, not drawn.`),
    view !== 'table' && [h(Legend, { run }), h(AttemptSummary, { run })],
  );
}
