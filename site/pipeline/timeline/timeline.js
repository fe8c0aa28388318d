// The strip that opens on Run: the result, the lanes, and the accounts at the playhead.

import { h } from 'preact';
import { runIsCurrent, seek } from '../../state/replay.js';
import { point, select } from '../../state/selection.js';
import { button } from '../../ui/controls.js';
import { Fold } from '../../ui/fold.js';
import { counted, seconds } from '../../ui/format.js';
import { ProblemList } from '../../ui/problems.js';
import { Strip } from '../../ui/timeline/strip.js';
import { Transport } from '../../ui/timeline/transport.js';
import { arrow } from '../labels.js';
import { culpritOf, findPart, stuckWindows } from '../parts.js';
import { planned, run } from '../state.js';
import { Accounts, Samples, Windows } from '../tables.js';
import { Lanes } from './lanes.js';
import { moment, step } from './replay.js';

/** @import { Stream } from '../../../build/engine.js' */

/**
 * For each reduce with a window that never closes, a way to the input that holds it back.
 * @param {{result: Stream}} props
 */
function Culprits({ result }) {
  const plan = planned.value?.plan;
  if (!plan || !runIsCurrent.value) return null;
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
      button(`Held back by ${arrow(edge)}`, onClick, {
        class: 'pipe-culprit',
        onPointerEnter: () => point(target),
        onPointerLeave: () => point(null),
      })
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
        button(seconds(time), () => seek(time), { class: 'place' }),
        h('span', null, text),
      ),
    ),
    !!moreEvents && h('li', { class: 'note' }, `And ${counted(moreEvents, 'later event')}.`),
  );

/** @param {{result: Stream}} props */
function Ledgers({ result }) {
  const [plan, now] = [planned.value?.plan, moment.value];
  if (!plan || !now) return null;
  return [
    h(Fold, { title: 'Messages' }, h(Accounts, { moment: now })),
    plan.vertices.some(({ groupBy }) => groupBy) &&
      h(Fold, { title: 'Windows' }, h(Windows, { plan, result, moment: now })),
  ];
}

export function Timeline() {
  const ran = run.value;
  if (!ran) return null;

  const { result, series } = ran;
  const fine = result.ending === 'finished';
  const assumed = result.vertices.filter((vertex) => vertex.assumed).length;
  return h(
    Strip,
    { ran, kind: 'pipe-run', verdict: result.ending, fine },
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
