// The Events view, and its compact form for under the figure.

import { h } from 'preact';
import { SequenceDiagram } from './sequence.js';
import {
  Caption,
  GoToStep,
  Next,
  Options,
  onStepKey,
  Previous,
  StepButtons,
  StepSlider,
} from './transport.js';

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
      h(Options, null),
    ),
    h(Caption, null),
    h(SequenceDiagram, null),
  );

export const CompactControls = () =>
  h(
    'div',
    { class: 'events-compact', role: 'group', 'aria-label': 'Event controls', onKeyDown: onStepKey },
    h(Previous, null),
    h(Caption, null),
    h(Next, null),
  );
