// The Events view, and its compact form for under the figure.

import { h } from 'preact';
import { showPane } from '../../state/panes.js';
import { button } from '../../ui/controls.js';
import { SequenceDiagram } from './sequence.js';
import { Caption, Filters, GoToStep, onStepKey, StepButtons, StepCount, StepSlider } from './transport.js';

export const EventsPanel = () =>
  h(
    'div',
    { class: 'events-view', role: 'group', 'aria-label': 'Events', onKeyDown: onStepKey },
    h(
      'div',
      { class: 'events-bar' },
      h(StepButtons, null),
      h(StepSlider, null),
      h(GoToStep, null),
      h(Filters, null),
    ),
    h(Caption, null),
    h(SequenceDiagram, null),
  );

export const CompactControls = () =>
  h(
    'div',
    { class: 'events-compact', role: 'group', 'aria-label': 'Event controls', onKeyDown: onStepKey },
    h(Caption, null),
    h(StepButtons, null),
    button(h(StepCount, null), () => showPane('run'), { class: 'quiet', title: 'Show the sequence diagram' }),
  );
