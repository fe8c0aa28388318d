// The transport under the figure on a phone, where the timeline is another tab.

import { h } from 'preact';
import { showPane } from '../../state/panes.js';
import { button } from '../controls.js';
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
    h(Slider, { duration, onStep: transport.onStep }),
    h(Transport, transport),
    button([h(Verdict, { verdict, fine }), ' ', h(Clock, null)], () => showPane('run'), {
      class: 'run-bar-verdict',
      title: 'Show the timeline',
    }),
  );
