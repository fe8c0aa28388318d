// Draws the application master, and the event that is being watched, over the physical plan.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { currentRun } from '../state.js';
import { useViews } from './lazy.js';
import { watchingEvents } from './state.js';

/** @import { Layout } from '../figure/layout/layout.js' */

const HEIGHT = 72;

/** The height to keep free under the drawing, for the application master. It is 0 while none is drawn. */
export const eventLayerHeight = computed(() =>
  watchingEvents.value && currentRun.value?.lanes.length ? HEIGHT : 0,
);

/** @param {{layout: Layout}} props */
function Loaded({ layout }) {
  const views = useViews();
  return views ? h(views.ApplicationMaster, { layout, height: HEIGHT }) : null;
}

/** @param {{layout: Layout}} props */
export const EventLayer = ({ layout }) => (eventLayerHeight.value > 0 ? h(Loaded, { layout }) : null);
