// The way from a map vertex's details to the view of its splits.

import { h } from 'preact';
import { button } from '../../ui/controls.js';
import { mapVertices, showSplits } from '../splits/state.js';

/** @param {{vertex: string}} props */
export const Splits = ({ vertex }) =>
  mapVertices.value.some(({ name }) => name === vertex) &&
  h(
    'p',
    { class: 'splits-entry' },
    button('Show how the splits are grouped', () => showSplits(vertex)),
  );
