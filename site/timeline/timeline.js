// The strip that opens on Run: the result, a lane for each vertex, decisions and the event log.

import { h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { counted, seconds } from '../format.js';
import { ProblemList } from '../problems.js';
import { playhead, run, source } from '../state.js';
import { Lane } from './lane.js';
import { EventLog, Events } from './log.js';
import { along, ticks } from './scale.js';

/** @typedef {NonNullable<typeof run.value>} Ran */

/** @param {{duration: number}} props */
function Playhead({ duration }) {
  const now = playhead.value;
  return h(
    'div',
    { class: 'axis' },
    h('p', { class: 'clock' }, h('code', null, seconds(now)), ' ', h('span', null, 'simulated')),
    h(
      'div',
      { class: 'ruler' },
      ticks(duration).map((time) =>
        h('span', { class: 'tick', style: { left: along(time, duration) } }, seconds(time)),
      ),
      h('input', {
        type: 'range',
        min: 0,
        max: duration,
        value: now,
        'aria-label': 'Playhead',
        'aria-valuetext': `${seconds(now)}, simulated`,
        onInput: (/** @type {Event} */ event) => {
          playhead.value = /** @type {HTMLInputElement} */ (event.currentTarget).valueAsNumber;
        },
      }),
    ),
  );
}

/** @param {{ran: Ran, duration: number}} props */
function Marks({ ran, duration }) {
  return h(
    'div',
    { class: 'marks' },
    ran.decisions?.events.map(({ time }) =>
      h('span', { class: 'flag', style: { left: along(time, duration) } }),
    ),
    h('span', { class: 'playhead', style: { left: along(playhead.value, duration) } }),
  );
}

/** @param {{lanes: Ran['lanes']}} props */
function Legend({ lanes }) {
  const bars = lanes.flatMap(({ attempts }) => attempts ?? []);
  // A profile does not tell the two kinds of waiting apart.
  const profiles = lanes.some(({ attempts }) => !attempts);
  /** @type {(kind: string, meaning: string) => import('preact').ComponentChild} */
  const key = (kind, meaning) => h('span', null, h('i', { class: kind }), meaning);
  return h(
    'p',
    { class: 'legend' },
    bars.length > 0 && key('queued', 'waits for a container'),
    key('waiting', profiles ? 'waits for a container or input' : 'waits for input'),
    key('working', 'works'),
    bars.some(({ state }) => state !== 'SUCCEEDED') &&
      h('span', null, h('b', { class: 'error' }, '×'), 'fails or is killed'),
  );
}

/** @param {{ran: Ran}} props */
function Chart({ ran }) {
  const { result, lanes } = ran;
  const duration = Number(result.duration);
  const hidden = result.vertices.length - lanes.length;
  return h(
    'div',
    { class: 'chart' },
    h(Playhead, { duration }),
    h(
      'div',
      { class: 'lanes' },
      lanes.map((lane) => h(Lane, { lane, duration })),
      h(Marks, { ran, duration }),
    ),
    hidden > 0 && h('p', { class: 'note' }, `And ${counted(hidden, 'more lane')}, not drawn.`),
    h(Legend, { lanes }),
  );
}

/** @param {{ran: Ran}} props */
function Log({ ran }) {
  const [open, setOpen] = useState(false);
  /** @param {ToggleEvent} event */
  function onToggle({ newState, currentTarget }) {
    setOpen(newState === 'open');
    /** @type {HTMLElement} */ (currentTarget).scrollIntoView({ block: 'nearest' });
  }
  return h(
    'details',
    { onToggle },
    h('summary', { class: 'label' }, 'Event log'),
    h('div', { class: 'log' }, open && h(EventLog, { source: ran.source, result: ran.result })),
  );
}

function close() {
  run.value = null;
}

export function Timeline() {
  const ran = run.value;
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  // On a phone the strip opens below the fold.
  useEffect(() => {
    strip.current?.scrollIntoView({ block: 'nearest' });
  }, [ran]);
  if (!ran) return null;

  const { result, lanes, decisions } = ran;
  const outdated = ran.source.text !== source.value.text;
  return h(
    'section',
    { class: 'timeline', 'aria-label': 'Run', 'data-stale': outdated, ref: strip },
    h(
      'div',
      { class: 'timeline-head' },
      h(
        'p',
        { role: 'status' },
        h(
          'strong',
          { class: `label ${result.state === 'SUCCEEDED' && !outdated ? 'pass' : 'error'}` },
          outdated ? 'Out of date' : result.state,
        ),
        ' ',
        result.summary,
      ),
      h('button', { type: 'button', class: 'quiet', onClick: close }, 'Close'),
    ),
    h(ProblemList, {
      label: 'Problems of the run',
      problems: result.diagnostics ?? [],
      text: ran.source.text,
    }),
    lanes.length > 0 && h(Chart, { ran }),
    decisions &&
      decisions.events.length > 0 &&
      h(
        'div',
        null,
        h('h2', { class: 'label' }, 'Decisions'),
        h(Events, { label: 'Decisions', trace: decisions }),
      ),
    lanes.length > 0 && h(Log, { ran }),
  );
}
