// A pipeline's timeline: the lanes, and the message counts and windows at the playhead.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { runIsCurrent, seek } from '../../state/replay.js';
import { point, select } from '../../state/selection.js';
import { button } from '../../ui/controls.js';
import { Fold } from '../../ui/fold.js';
import { EventList } from '../../ui/timeline/event-list.js';
import {
  NoReplay,
  RunProblems,
  Scroller,
  Summary,
  TimelineFrame,
  ViewSwitch,
} from '../../ui/timeline/frame.js';
import { namesWidth } from '../../ui/timeline/lanes.js';
import { Ruler, Transport } from '../../ui/timeline/transport.js';
import { arrow } from '../labels.js';
import { blockerOf, findPart, stuckWindows } from '../parts.js';
import { planned, run } from '../state.js';
import { MessageCounts, Samples, Windows } from '../tables.js';
import { Legend, VertexLanes } from './lanes.js';
import { moment, outcomeOf, step, transportOf } from './replay.js';

/** @import { Stream, StreamSeries } from '../../../build/engine.js' */
/** @import { PipelineRun } from '../state.js' */

/** @typedef {'lanes' | 'messages' | 'windows' | 'log' | 'table'} View */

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

/** The views that are tables of the state at the playhead. @param {{result: Stream, view: View}} props */
function StateTables({ result, view }) {
  const [plan, now] = [planned.value?.plan, moment.value];
  if (!runIsCurrent.value)
    return h('p', { class: 'note' }, 'The text has changed. Press Run to count again.');
  if (!plan || !now) return null;
  return view === 'windows' ? h(Windows, { plan, result, moment: now }) : h(MessageCounts, { moment: now });
}

/** @param {{ran: PipelineRun, series: StreamSeries, view: View}} props */
function Replay({ ran: { result, source, duration }, series, view }) {
  const assumed = result.vertices.filter((vertex) => vertex.assumed).length;
  const views = {
    lanes: () => [
      h(VertexLanes, { result, series }),
      h(Summary, { text: result.summary }),
      h(RunProblems, { problems: result.diagnostics, text: source.text }),
      h(
        Fold,
        { title: assumed > 0 ? `Stand-ins, ${assumed} assumed` : 'Stand-ins' },
        h(StandIns, { result }),
      ),
    ],
    messages: () => h(StateTables, { result, view }),
    windows: () => h(StateTables, { result, view }),
    log: () => h(EventList, { label: 'Event log', events: result.events, more: result.moreEvents ?? 0 }),
    table: () => h(Samples, { series }),
  };
  const style = namesWidth(result.vertices, result.windows.length + result.open.length > 0 ? 15 : 0);
  return h(
    'div',
    { class: 'timeline-view', style },
    h(Scroller, { key: view, ruler: h(Ruler, { duration, onStep: step }) }, views[view]()),
    h('div', { class: 'timeline-foot' }, view === 'lanes' && h(Legend, null), h(Blockers, { result })),
  );
}

export function Timeline() {
  const [chosen, onView] = useState(/** @type {View} */ ('lanes'));
  const ran = run.value;
  if (!ran) return null;

  const { result, series, source } = ran;
  const views = {
    lanes: 'Lanes',
    messages: 'Messages',
    ...(result.vertices.some(({ kind }) => kind === 'reduce') && { windows: 'Windows' }),
    ...(result.events.length > 0 && { log: 'Log' }),
    table: 'Table',
  };
  const view = chosen in views ? chosen : 'lanes';
  const controls = series && [h(Transport, transportOf(ran)), h(ViewSwitch, { views, view, onView })];
  return h(
    TimelineFrame,
    { ...outcomeOf(ran), summary: result.summary, controls },
    series
      ? h(Replay, { ran, series, view })
      : h(NoReplay, { summary: result.summary, problems: result.diagnostics, text: source.text }),
  );
}
