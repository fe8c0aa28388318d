// Shares a figure's space between the overview, at the top left, and the physical plan of the selection.

import { fittingScale } from '../view.js';

/** @import { Size } from '../view.js' */

/**
 * @typedef {object} Arrangement
 * @property {Size} overview
 * @property {'right' | 'below' | null} side Where the physical plan goes, if it is shown.
 */

/** The least that one edge of a physical plan needs. */
const MIN_ASIDE = { width: 250, height: 200 };
/** If the overview leaves no room, the physical plan takes this much from a space that is twice as wide. */
const TAKEN_WIDTH = 310;
/** A small overview is enlarged up to this scale and this width. */
const [MAX_SCALE, MAX_ENLARGED_WIDTH] = [1.25, 340];

/**
 * How well an overview of this size fits: under 1 if it pans, 1 if it is whole, 2 if the physical plan also
 * fits under it, and 3 if that fits beside it.
 * @type {(drawing: Size, space: Size) => number}
 */
export function scoreOf(drawing, space) {
  const scale = fittingScale(drawing, space);
  if (scale < 1) return scale;
  if (space.width - drawing.width >= MIN_ASIDE.width) return 3;
  return space.height - drawing.height >= MIN_ASIDE.height ? 2 : 1;
}

/**
 * The overview's corner and scale do not depend on the width to its right, so opening Details moves nothing.
 * @param {Size} drawing
 * @param {Size} space
 * @param {boolean} hasSelection
 * @returns {Arrangement}
 */
export function arrange(drawing, { width, height }, hasSelection) {
  const scale = Math.max(1, Math.min(MAX_SCALE, MAX_ENLARGED_WIDTH / drawing.width, height / drawing.height));
  for (const wanted of [Math.ceil(drawing.width * scale), drawing.width]) {
    if (width - wanted >= MIN_ASIDE.width) return { overview: { width: wanted, height }, side: 'right' };
  }
  if (height - drawing.height >= MIN_ASIDE.height)
    return { overview: { width, height: drawing.height }, side: 'below' };
  if (!hasSelection) return { overview: { width, height }, side: null };
  if (width >= 2 * TAKEN_WIDTH) return { overview: { width: width - TAKEN_WIDTH, height }, side: 'right' };
  return { overview: { width, height: Math.round(0.45 * height) }, side: 'below' };
}
