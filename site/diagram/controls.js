// The buttons beside a drawing: zoom, and previous and next.

import { h } from 'preact';
import { button } from '../ui/controls.js';

const ZOOM_STEP = 1.5;

/** @type {(noun: string, place: string, turn: (by: number) => void) => import('preact').ComponentChild} */
export const previousAndNext = (noun, place, turn) =>
  h(
    'span',
    { class: `fig-${noun}-buttons` },
    button('‹', () => turn(-1), { 'aria-label': `Previous ${noun}` }),
    h('span', null, place),
    button('›', () => turn(1), { 'aria-label': `Next ${noun}` }),
  );

/** @param {ReturnType<typeof import('./viewport.js').useViewport>} viewport */
export const drawZoom = (viewport) =>
  viewport.oversize &&
  h(
    'span',
    null,
    button('−', () => viewport.zoomBy(1 / ZOOM_STEP), { 'aria-label': 'Zoom out' }),
    button('+', () => viewport.zoomBy(ZOOM_STEP), { 'aria-label': 'Zoom in' }),
    viewport.zoomed ? button('Full size', viewport.reset) : button('Fit', viewport.fit),
  );
