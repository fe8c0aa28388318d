// The Events view, and its compact form for under the figure.

import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { pause } from './player.js';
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

/** Takes the place of the replay's transport, in the timeline's head. */
export const EventsTransport = () =>
  h(
    'div',
    { class: 'events-transport', role: 'group', 'aria-label': 'Event transport', onKeyDown: onStepKey },
    h(StepButtons, null),
    h(StepSlider, null),
  );

export function EventsPanel() {
  // The run outlives the screen, and must not play on behind another one.
  useEffect(() => pause, []);
  return h(
    'div',
    { class: 'events-view', role: 'group', 'aria-label': 'Events', onKeyDown: onStepKey },
    h('div', { class: 'events-bar' }, h(Caption, null), h(GoToStep, null), h(Options, null)),
    h(SequenceDiagram, null),
  );
}

export const CompactControls = () =>
  h(
    'div',
    { class: 'events-compact', role: 'group', 'aria-label': 'Event controls', onKeyDown: onStepKey },
    h(Previous, null),
    h(Caption, null),
    h(Next, null),
  );
