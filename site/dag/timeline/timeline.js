// The timeline that opens on Run: the result, a lane for each vertex, the decisions and the event log.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { showPane } from '../../state/panes.js';
import { select } from '../../state/selection.js';
import { button, valueIn } from '../../ui/controls.js';
import { ProblemList } from '../../ui/problems.js';
import { Strip } from '../../ui/timeline/strip.js';
import { Transport } from '../../ui/timeline/transport.js';
import { currentRun, lastRun } from '../state.js';
import { Chart } from './chart.js';
import { EventLog, Events } from './log.js';
import { step } from './replay.js';

/** @import { DagRun } from '../state.js' */
/** @import { View } from './chart.js' */

const VIEWS = { vertex: 'By vertex', container: 'By container', table: 'As a table' };

/** With nothing selected, the inspector shows the results of the whole run. */
function showResults() {
  select(null);
  showPane('details');
  document.getElementById('details')?.focus();
}

/** @param {{run: DagRun}} props */
function Replay({ run }) {
  const [view, setView] = useState(/** @type {View} */ ('vertex'));
  /** @param {Event} event */
  const onChange = (event) => setView(/** @type {View} */ (valueIn(event)));
  const hasDecisions = Boolean(run.decisions?.events.length);
  return [
    h(
      'div',
      { class: 'controls' },
      h(Transport, { flag: 'Next decision', onStep: step, hasDecisions }),
      h(
        'div',
        { class: 'views' },
        h(
          'select',
          { 'aria-label': 'Lanes', value: view, onChange },
          Object.entries(VIEWS).map(([value, label]) => h('option', { value }, label)),
        ),
        button(run.result.outputs ? 'Outputs' : 'Counters', showResults, { disabled: !currentRun.value }),
      ),
    ),
    h(Chart, { run, view }),
  ];
}

/** @param {{run: DagRun}} props */
function Log({ run }) {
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
    h('div', { class: 'log' }, open && h(EventLog, { source: run.source, result: run.result })),
  );
}

export function Timeline() {
  const run = lastRun.value;
  if (!run) return null;

  const { result, lanes, decisions } = run;
  return h(
    Strip,
    { ran: run, verdict: result.state, fine: result.state === 'SUCCEEDED' },
    h(ProblemList, {
      label: 'Problems of the run',
      problems: result.diagnostics ?? [],
      text: run.source.text,
    }),
    lanes.length > 0 && h(Replay, { run }),
    decisions &&
      decisions.events.length > 0 &&
      h(
        'div',
        null,
        h('h2', { class: 'label' }, 'Decisions'),
        h(Events, { label: 'Decisions', trace: decisions }),
      ),
    lanes.length > 0 && h(Log, { run }),
  );
}
