// The transport under the figure on a phone, where the timeline is another tab.

import { h } from 'preact';
import { Verdict } from './frame.js';
import { Clock, Slider, Transport } from './transport.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Outcome } from './frame.js' */
/** @import { TransportProps } from './transport.js' */

/** @param {Outcome & TransportProps & {duration: number, children?: ComponentChildren}} props */
export const RunBarFrame = ({ verdict, fine, duration, children, ...transport }) =>
  h(
    'div',
    { class: 'run-bar', role: 'group', 'aria-label': 'Run controls' },
    children,
    h(Transport, transport),
    h(
      'div',
      { class: 'run-bar-slider' },
      h('p', { role: 'status' }, h(Verdict, { verdict, fine })),
      h(Clock, null),
      h(Slider, { duration, onStep: transport.onStep }),
    ),
  );
