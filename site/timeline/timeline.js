// The strip that opens on Run: the result, a lane for each vertex, decisions and the event log.

import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { ProblemList } from '../problems.js';
import { currentRun, panel, run, select } from '../state.js';
import { Chart } from './chart.js';
import { EventLog, Events } from './log.js';
import { Strip } from './strip.js';
import { Transport } from './transport.js';

/** @import { Ran } from '../state.js' */
/** @import { View } from './chart.js' */

const VIEWS = { vertex: 'By vertex', container: 'By container', table: 'As a table' };

/** With nothing selected, the inspector has the whole run's results. */
function showResults() {
  select(null);
  panel.value = 'details';
  document.getElementById('details')?.focus();
}

/** @param {{ran: Ran}} props */
function Replay({ ran }) {
  const [view, setView] = useState(/** @type {View} */ ('vertex'));
  /** @param {Event} event */
  const onChange = ({ currentTarget }) =>
    setView(/** @type {View} */ (/** @type {HTMLSelectElement} */ (currentTarget).value));
  return h(
    Fragment,
    null,
    h(
      'div',
      { class: 'controls' },
      h(Transport, { hasDecisions: Boolean(ran.decisions?.events.length) }),
      h(
        'div',
        { class: 'views' },
        h(
          'select',
          { 'aria-label': 'Lanes', value: view, onChange },
          Object.entries(VIEWS).map(([value, label]) => h('option', { value }, label)),
        ),
        h(
          'button',
          { type: 'button', disabled: !currentRun.value, onClick: showResults },
          ran.result.outputs ? 'Outputs' : 'Counters',
        ),
      ),
    ),
    h(Chart, { ran, view }),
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
  if (!ran) return null;

  const { result, lanes, decisions } = ran;
  return h(
    Strip,
    {
      ran,
      verdict: result.state,
      fine: result.state === 'SUCCEEDED',
      outdated: !currentRun.value,
      onClose: close,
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
