// Draws the application master, and the event at the playhead, over the physical plan.

import { signal } from '@preact/signals';

/** The height to keep free under the drawing, for the application master. It is 0 while none is drawn. */
export const eventLayerHeight = signal(0);

/** @type {import('preact').FunctionComponent<{layout: import('../figure/layout/layout.js').Layout}>} */
export const EventLayer = () => null;
