// Draws the application master, and the event that is being watched, over the physical plan.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { useViews } from './lazy.js';
import { drawnStep, figureShowsEvents } from './state.js';

/** @import { Layout } from '../figure/layout/layout.js' */

const HEIGHT = 72;
/** The space around a stack in which a path turns. */
const MARGIN = 20;

/** The height to keep free under the drawing, for the application master. It is 0 while none is drawn. */
export const eventLayerHeight = computed(() => (figureShowsEvents.value ? HEIGHT : 0));

/**
 * The part of the figure that the step needs in view: its stacks, and the application master under them.
 * @param {Layout} layout
 */
export function stepBox(layout) {
  const { from, to } = drawnStep.value ?? {};
  const ends = layout.vertices.filter(
    ({ vertex }) => vertex.name === from?.vertex || vertex.name === to?.vertex,
  );
  if (ends.length === 0) return undefined;
  const boxes = ends.map(({ stack }) => stack.box);
  const x = Math.max(0, Math.min(...boxes.map((box) => box.x)) - MARGIN);
  const y = Math.min(...boxes.map((box) => box.y)) - MARGIN;
  const right = Math.min(layout.width, Math.max(...boxes.map((box) => box.x + box.width)) + MARGIN);
  return { x, y, width: right - x, height: layout.height + HEIGHT - y };
}

/** @param {{layout: Layout}} props */
function Loaded({ layout }) {
  const views = useViews();
  return views ? h(views.ApplicationMaster, { layout, height: HEIGHT }) : null;
}

/** @param {{layout: Layout}} props */
export const EventLayer = ({ layout }) => (eventLayerHeight.value > 0 ? h(Loaded, { layout }) : null);
