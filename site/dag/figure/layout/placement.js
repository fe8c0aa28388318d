// Positions the slots. Both plans share the positions along the flow, and each has its own across it.

/** @import { Axes } from '../../../diagram/layout/axes.js' */
/** @import { Layers, Slot } from '../../../diagram/layout/layers.js' */
/** @import { Sizes } from './measure.js' */
/** @import { Reach } from '../../../diagram/layout/spread.js' */

import { spread } from '../../../diagram/layout/spread.js';
import { LINE } from '../../../diagram/text.js';
import { ENCLOSURE } from './groups.js';
import { PAD, ROW } from './measure.js';
import { lineUp } from './single-column.js';

const MARGIN = 10;
/** The space for the two plans' headings, before the first layer. */
const HEADING = 32;
/** A panel's length when the flow is down. It is fixed, so that no edit moves a stepper. */
const PANEL_DOWN = 104;
/** Long enough for the name of any data movement, counting the leads on either side. */
const MIN_PANEL = 72;

/**
 * The gap before each layer, in which lines change direction. A wide fan-in or fan-out needs more.
 * @param {Axes} axes
 * @param {Slot[][]} layers
 */
function leadsOf({ down, tight }, layers) {
  return layers.map((layer, i) => {
    if (i === 0) return 0;
    const turning = layer.some((slot) =>
      slot.prev.some((s) => (s.kind === 'lane') !== (slot.kind === 'lane')),
    );
    if (down)
      return turning ? 40 : layer.some((slot) => slot.kind !== 'lane' && slot.prev.length > 0) ? 8 : 24;
    const fan = Math.max(...layer.map((s) => s.prev.length), ...layers[i - 1].map((s) => s.next.length));
    if (fan > 1) return Math.min(tight ? 4 + 8 * fan : 24 + 12 * fan, 128);
    if (tight) return 8;
    return Math.max(layer.length, layers[i - 1].length) > 1 ? 20 : 12;
  });
}

/** @type {(axes: Axes, layer: Slot[], sizes: Sizes['vertices']) => number} */
function vertexDepth(axes, layer, sizes) {
  const parts = layer.filter((slot) => slot.kind === 'vertex').map((slot) => sizes[slot.index]);
  return Math.max(
    // Reserves space for a second row of tasks, so that nothing moves when one is added.
    axes.narrow && parts.length > 0 ? 2 * ROW + 4 : 0,
    ...parts.flatMap((part) => [axes.along(part.box), part.stack.depth, axes.along(part.caption)]),
  );
}

/**
 * The length available to each panel in a figure of this width that flows to the right.
 * @param {Axes} axes
 * @param {Slot[][]} layers
 * @param {Sizes['vertices']} sizes
 * @param {number} width
 */
export function panelSpace(axes, layers, sizes, width) {
  const depths = layers.map((layer) => vertexDepth(axes, layer, sizes));
  const taken = [HEADING, MARGIN, ...leadsOf(axes, layers), ...depths];
  return taken.reduce((rest, length) => rest - length, width) / Math.max(1, (layers.length - 1) / 2);
}

/**
 * Panels share the width that the vertices leave. It is rounded, so that a small change moves nothing.
 * @type {typeof panelSpace}
 */
export function panelLength(axes, layers, sizes, width) {
  if (axes.down) return PANEL_DOWN;
  return Math.min(176, Math.max(MIN_PANEL, 4 * Math.floor(panelSpace(axes, layers, sizes, width) / 4)));
}

/**
 * Where each layer starts and ends.
 * @param {Axes} axes
 * @param {Slot[][]} layers
 * @param {Sizes} sizes
 * @param {boolean} physicalOnly
 */
export function placeAlong(axes, layers, sizes, physicalOnly) {
  const leads = leadsOf(axes, layers);
  // A physical plan on its own has no heading, and little space.
  const margin = axes.tight ? 2 : MARGIN;
  const [before, after] = physicalOnly ? [margin, margin] : [HEADING, MARGIN];
  let end = before;
  const spans = layers.map((layer, i) => {
    const panels = layer
      .filter((slot) => slot.kind === 'panel')
      .map((slot) => sizes.edges[slot.index].length);
    const depth = Math.max(vertexDepth(axes, layer, sizes.vertices), ...panels);
    end += leads[i] + depth;
    return { start: end - depth, middle: end - depth / 2, end };
  });
  return { spans, length: end + after };
}

/**
 * The position of each slot's centre line, in the logical and in the physical plan.
 * @param {Axes} axes
 * @param {Layers} layered
 * @param {Sizes} sizes
 * @param {{members: Slot[]}[]} groups
 * @param {boolean} physicalOnly
 */
export function placeAcross(axes, layered, sizes, groups, physicalOnly) {
  /** @type {(slot: Slot) => Reach} */
  const logicalReach = (slot) => {
    if (slot.kind === 'lane') return { before: 0, after: 0 };
    if (slot.kind === 'panel') {
      const { label, summary, tucked } = sizes.edges[slot.index];
      const size = Math.max(axes.across(label), tucked ? summary.width : 0);
      return axes.down ? { before: size / 2, after: size / 2 } : { before: size + 4, after: 4 };
    }
    const half = axes.across(sizes.vertices[slot.index].box) / 2;
    return {
      before: half + (groups.some((g) => g.members[0] === slot) ? ENCLOSURE + LINE : 0),
      after: half + (groups.some((g) => g.members.at(-1) === slot) ? ENCLOSURE : 0),
    };
  };
  /** @type {(slot: Slot) => Reach} */
  const physicalReach = (slot) => {
    if (slot.kind === 'lane') return { before: axes.lane / 2, after: axes.lane / 2 };
    if (slot.kind === 'panel') {
      const { breadth, inside, tucked, summary } = sizes.edges[slot.index];
      const summarySpace = inside || tucked ? 0 : PAD + axes.across(summary);
      return { before: breadth / 2, after: breadth / 2 + summarySpace };
    }
    const { stack, caption } = sizes.vertices[slot.index];
    const captionSpace = axes.narrow ? 0 : PAD + axes.across(caption);
    return { before: stack.length / 2, after: stack.length / 2 + captionSpace };
  };

  const start = axes.down ? 2 : MARGIN;
  const logical = axes.down
    ? lineUp(layered, logicalReach, 10, start)
    : spread(layered.layers, logicalReach, 20, start);
  const between = axes.narrow ? 14 : axes.down ? 32 : 48;
  const divide = physicalOnly ? start : logical.end + between;
  const physical = axes.down
    ? lineUp(layered, physicalReach, axes.lane + 6, divide)
    : spread(layered.layers, physicalReach, physicalOnly ? 12 : 24, divide);
  // Even an empty plan needs space for its heading.
  const end = Math.max(physical.end, divide + 80);
  return {
    logical: { ...logical, start },
    physical: { at: physical.at, start: divide, end },
    breadth: end + start,
  };
}
