// The strip that opens on Run: the result, the lanes, and the accounts at the playhead.

/** @import { Stream } from '../../build/engine.js' */
import { h } from 'preact';
import { counted, seconds } from '../format.js';
import { ProblemList } from '../problems.js';
import { pipelined, point, select, streamed } from '../state.js';
import { seek } from '../timeline/replay.js';
import { Strip } from '../timeline/strip.js';
import { Transport } from '../timeline/transport.js';
import { Fold } from './fold.js';
import { Lanes } from './lanes.js';
import { culpritOf, findPart, stuckWindows } from './parts.js';
import { moment, outdated, step } from './replay.js';
import { Accounts, Samples, Windows } from './tables.js';
import { arrow } from './words.js';

/**
 * For each reduce with a window that never closes, a way to the input that holds it back.
 * @param {{result: Stream}} props
 */
function Culprits({ result }) {
  const plan = pipelined.value?.plan;
  if (!plan || outdated.value) return null;
  return stuckWindows(result).map((window) => {
    const target = culpritOf(plan, window);
    const { edge } = findPart(plan, target);
    const onClick = () => {
      seek(result.time);
      select(target);
      document.querySelector('.pipe .is-alarm')?.scrollIntoView({ block: 'nearest' });
    };
    return (
      edge &&
      h(
        'button',
        {
          type: 'button',
          class: 'pipe-culprit',
          onClick,
          onPointerEnter: () => point(target),
          onPointerLeave: () => point(null),
        },
        `Held back by ${arrow(edge)}`,
      )
    );
  });
}

/** @param {{result: Stream}} props */
const StandIns = ({ result }) =>
  h(
    'ul',
    { class: 'pipe-notes', 'aria-label': 'Stand-ins' },
    result.vertices.map(({ name, standIn }) => standIn && h('li', null, h('code', null, name), ' ', standIn)),
  );

/** @param {{result: Stream}} props */
const Events = ({ result: { events, moreEvents } }) =>
  h(
    'ol',
    { class: 'events', 'aria-label': 'Events' },
    events.map(({ time, text }) =>
      h(
        'li',
        null,
        h('button', { type: 'button', class: 'place', onClick: () => seek(time) }, seconds(time)),
        h('span', null, text),
      ),
    ),
    !!moreEvents && h('li', { class: 'note' }, `And ${counted(moreEvents, 'later event')}.`),
  );

/** @param {{result: Stream}} props */
function Ledgers({ result }) {
  const [plan, now] = [pipelined.value?.plan, moment.value];
  if (!plan || !now) return null;
  return [
    h(Fold, { title: 'Messages' }, h(Accounts, { moment: now })),
    plan.vertices.some(({ groupBy }) => groupBy) &&
      h(Fold, { title: 'Windows' }, h(Windows, { plan, result, moment: now })),
  ];
}

function close() {
  seek(0);
  streamed.value = null;
}

export function Timeline() {
  const ran = streamed.value;
  if (!ran) return null;

  const { result, series } = ran;
  const fine = result.ending === 'finished';
  const assumed = result.vertices.filter((vertex) => vertex.assumed).length;
  return h(
    Strip,
    { ran, kind: 'pipe-run', verdict: result.ending, fine, outdated: outdated.value, onClose: close },
    series && [
      h(
        'div',
        { class: 'controls' },
        h(Transport, { hasDecisions: result.events.length > 0, flag: 'Next event', onStep: step }),
        h(Culprits, { result }),
      ),
      h(Lanes, { result, series }),
    ],
    h(ProblemList, { label: 'Problems of the run', problems: result.diagnostics, text: ran.source.text }),
    series && [
      h(Ledgers, { result }),
      h(
        Fold,
        { title: assumed > 0 ? `Stand-ins, ${assumed} assumed` : 'Stand-ins' },
        h(StandIns, { result }),
      ),
      result.events.length > 0 && h(Fold, { title: 'Event log' }, h(Events, { result })),
      h(Fold, { title: 'The lanes as a table' }, h(Samples, { series })),
    ],
  );
}
