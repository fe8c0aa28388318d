// A run's decisions and its event log. Pressing a time moves the playhead there.

import { h } from 'preact';
import { LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { playhead, seek } from '../../state/replay.js';
import { selection } from '../../state/selection.js';
import { button } from '../../ui/controls.js';
import { Steps } from '../../ui/facts.js';
import { className, counted, seconds } from '../../ui/format.js';

/** @import { Run, Trace } from '../../../build/engine.js' */

const PAGE = 200;

/** @param {{classes: string[]}} props */
const Via = ({ classes }) =>
  h(
    'details',
    null,
    h('summary', null, 'Through which classes?'),
    h('code', null, classes.join(' → ')),
    h('p', { class: 'note' }, 'Read from Tez 0.10.5’s source, not simulated.'),
  );

/** @param {{label: string, trace: Trace}} props */
export function Events({ label, trace: { events, moreEvents } }) {
  return h(
    'ol',
    { class: 'events', 'aria-label': label },
    events.map(({ time, text, upstream, decision, why, via }) =>
      h(
        'li',
        { class: decision ? 'decision' : undefined },
        button(seconds(time), () => seek(time), { class: 'place' }),
        h(
          'div',
          null,
          text,
          ' ',
          h('code', { class: 'source' }, className(upstream)),
          why && h('details', null, h('summary', null, 'Why this number?'), h(Steps, { steps: why })),
          via && h(Via, { classes: via }),
        ),
      ),
    ),
    moreEvents > 0 && h('li', { class: 'note' }, `And ${counted(moreEvents, 'more event')}.`),
  );
}

/**
 * The events from the playhead on, narrowed to the selected vertex or task.
 * @param {{source: {text: string}, result: Run}} props
 */
export function EventLog({ source, result }) {
  const target = selection.value;
  const chosen =
    target && 'vertex' in target ? result.vertices.find(({ name }) => name === target.vertex) : undefined;
  const tasks = chosen && target?.kind === 'task' ? { first: target.task, count: 1 } : undefined;
  const question = { from: playhead.value, vertex: chosen?.name, tasks, limit: PAGE };
  const { result: trace, error } = useAnswer('trace', source, question, LONG_TIME_LIMIT);
  const scope = chosen ? `of ${chosen.name}${tasks ? `.${tasks.first}` : ''} ` : '';
  const heading = `${trace?.events.length === 0 ? 'No events' : 'Events'} ${scope}from ${seconds(playhead.value)} on.`;
  return [
    h('p', { class: 'note' }, error?.message ?? heading),
    trace && h(Events, { label: 'Event log', trace }),
  ];
}
