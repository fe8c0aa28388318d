// Chooses between the figure and the view of a split grouping, in the middle of the plan panel.

import { h } from 'preact';
import { button } from '../../ui/controls.js';
import { lazyView } from '../../ui/lazy-view.js';
import { chooseView, offersSplits, splitsVertex } from './state.js';

const SplitsView = lazyView(
  async () => (await import('./view.js')).SplitsView,
  'Loading the splits…',
  'The view of the splits could not be loaded.',
);

export function ViewSwitch() {
  if (!offersSplits.value) return null;
  const showsSplits = splitsVertex.value !== null;
  return h(
    'div',
    { class: 'splits-switch', role: 'group', 'aria-label': 'View' },
    button('Plan', () => chooseView('plan'), { 'aria-pressed': !showsSplits }),
    button('Splits', () => chooseView('splits'), { 'aria-pressed': showsSplits }),
  );
}

/** @param {{children?: import('preact').ComponentChildren}} props The figure, with its tools. */
export function FigureOrSplits({ children }) {
  const vertex = splitsVertex.value;
  return [
    // The figure stays laid out behind the splits, since the SVG export measures it.
    h('div', { class: 'centre-figure', inert: vertex !== null }, children),
    vertex &&
      h('section', { class: 'splits', 'aria-label': `Splits of ${vertex.name}` }, h(SplitsView, null)),
  ];
}
