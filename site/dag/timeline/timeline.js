// The strip that opens on Run: the result, a lane for each vertex, decisions and the event log.

import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { panel } from '../../state/routes.js';
import { select } from '../../state/selection.js';
import { button, valueIn } from '../../ui/controls.js';
import { ProblemList } from '../../ui/problems.js';
import { Strip } from '../../ui/timeline/strip.js';
import { Transport } from '../../ui/timeline/transport.js';
import { currentRun, run } from '../state.js';
import { Chart } from './chart.js';
import { EventLog, Events } from './log.js';
import { step } from './replay.js';

/** @import { DagRun } from '../state.js' */
/** @import { View } from './chart.js' */

const VIEWS = { vertex: 'By vertex', container: 'By container', table: 'As a table' };

/** With nothing selected, the inspector has the whole run's results. */
function showResults() {
  select(null);
  panel.value = 'details';
  document.getElementById('details')?.focus();
}

/** @param {{ran: DagRun}} props */
function Replay({ ran }) {
  const [view, setView] = useState(/** @type {View} */ ('vertex'));
  /** @param {Event} event */
  const onChange = (event) => setView(/** @type {View} */ (valueIn(event)));
  return h(
    Fragment,
    null,
    h(
      'div',
      { class: 'controls' },
      h(Transport, {
        flag: 'Next decision',
        onStep: step,
        hasDecisions: Boolean(ran.decisions?.events.length),
      }),
      h(
        'div',
        { class: 'views' },
        h(
          'select',
          { 'aria-label': 'Lanes', value: view, onChange },
          Object.entries(VIEWS).map(([value, label]) => h('option', { value }, label)),
        ),
        button(ran.result.outputs ? 'Outputs' : 'Counters', showResults, { disabled: !currentRun.value }),
      ),
    ),
    h(Chart, { ran, view }),
  );
}

/** @param {{ran: DagRun}} props */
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

export function Timeline() {
  const ran = run.value;
  if (!ran) return null;

  const { result, lanes, decisions } = ran;
  return h(
    Strip,
    {
      ran,
      verdict: result.state,
      fine: result.state === 'SUCCEEDED',
    },
    h(ProblemList, {
      label: 'Problems of the run',
      problems: result.diagnostics ?? [],
      text: ran.source.text,
    }),
    lanes.length > 0 && h(Replay, { ran }),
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
