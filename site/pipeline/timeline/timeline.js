// The timeline that opens on Run: the result, the lanes, and the message counts at the playhead.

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
import { blockerOf, findPart, stuckWindows } from '../parts.js';
import { planned, run } from '../state.js';
import { MessageCounts, Samples, Windows } from '../tables.js';
import { Lanes } from './lanes.js';
import { moment, step } from './replay.js';

/** @import { Stream } from '../../../build/engine.js' */

/**
 * For each reduce vertex with a window that never closes, a button that selects the input holding it back.
 * @param {{result: Stream}} props
 */
function Blockers({ result }) {
  const plan = planned.value?.plan;
  if (!plan || !runIsCurrent.value) return null;
  return stuckWindows(result).map((window) => {
    const target = blockerOf(plan, window);
    const { edge } = findPart(plan, target);
    if (!edge) return null;
    const onClick = () => {
      seek(result.time);
      select(target);
      document.querySelector('.pipe .is-alarm')?.scrollIntoView({ block: 'nearest' });
    };
    return button(`Held back by ${arrow(edge)}`, onClick, {
      class: 'pipe-blocker',
      onPointerEnter: () => point(target),
      onPointerLeave: () => point(null),
    });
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
function Events({ result: { events, moreEvents } }) {
  const items = events.map(({ time, text }) => {
    const seekButton = button(seconds(time), () => seek(time), { class: 'place' });
    return h('li', null, seekButton, h('span', null, text));
  });
  const more = !!moreEvents && h('li', { class: 'note' }, `And ${counted(moreEvents, 'later event')}.`);
  return h('ol', { class: 'events', 'aria-label': 'Events' }, items, more);
}

/** @param {{result: Stream}} props */
function RunTables({ result }) {
  const [plan, now] = [planned.value?.plan, moment.value];
  if (!plan || !now) return null;
  return [
    h(Fold, { title: 'Messages' }, h(MessageCounts, { moment: now })),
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
  const standInsTitle = assumed > 0 ? `Stand-ins, ${assumed} assumed` : 'Stand-ins';
  return h(
    Strip,
    { ran, kind: 'pipe-run', verdict: result.ending, fine },
    series && [
      h(
        'div',
        { class: 'controls' },
        h(Transport, { hasDecisions: result.events.length > 0, flag: 'Next event', onStep: step }),
        h(Blockers, { result }),
      ),
      h(Lanes, { result, series }),
    ],
    h(ProblemList, { label: 'Problems of the run', problems: result.diagnostics, text: ran.source.text }),
    series && [
      h(RunTables, { result }),
      h(Fold, { title: standInsTitle }, h(StandIns, { result })),
      result.events.length > 0 && h(Fold, { title: 'Event log' }, h(Events, { result })),
      h(Fold, { title: 'The lanes as a table' }, h(Samples, { series })),
    ],
  );
}
