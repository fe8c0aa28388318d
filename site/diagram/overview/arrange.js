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
/** If the overview leaves no room, the physical plan takes this much of it once something is selected. */
const TAKEN_WIDTH = 300;
/** The width of a laptop's figure while Details is open. An arrangement that fits it will not have to change. */
const SAFE_WIDTH = 580;
const MAX_SCALE = 1.25;
/** The overview is enlarged only once the physical plan has this much more than its least width. */
const ASIDE_SLACK = 24;

/** The scores of an overview that fits, by the room that it leaves for the physical plan. */
const ROOM = { none: 1, beside: 2, below: 3, besideWithDetailsOpen: 4 };

/**
 * How well an overview of this size fits. Higher is better, and under 1 it pans.
 * @type {(drawing: Size, space: Size) => number}
 */
export function fitScore(drawing, space) {
  const scale = fittingScale(drawing, space);
  if (scale < 1) return scale;
  if (Math.min(space.width, SAFE_WIDTH) - drawing.width >= MIN_ASIDE.width) return ROOM.besideWithDetailsOpen;
  if (space.height - drawing.height >= MIN_ASIDE.height && drawing.width <= SAFE_WIDTH) return ROOM.below;
  return space.width - drawing.width >= MIN_ASIDE.width ? ROOM.beside : ROOM.none;
}

/**
 * A narrow overview's corner and scale do not depend on the width to its right, so opening Details moves
 * nothing. A wider one has the physical plan under it only if it is flat, or if there is no room beside it.
 * @param {Size} drawing
 * @param {Size} space
 * @param {boolean} hasSelection
 * @returns {Arrangement}
 */
export function arrange(drawing, { width, height }, hasSelection) {
  const safeWidth = Math.min(width, SAFE_WIDTH);
  const spare = safeWidth - MIN_ASIDE.width;
  if (drawing.width <= spare) {
    const fitting = fittingScale(drawing, { width: spare - ASIDE_SLACK, height });
    const scale = Math.max(1, Math.min(MAX_SCALE, fitting));
    return { overview: { width: Math.ceil(drawing.width * scale), height }, side: 'right' };
  }
  const fitsBeside = width - drawing.width >= MIN_ASIDE.width;
  const isFlat = drawing.height < height / 2;
  if (height - drawing.height >= MIN_ASIDE.height && (isFlat || !fitsBeside)) {
    return {
      overview: { width: Math.min(width, Math.max(safeWidth, drawing.width)), height: drawing.height },
      side: 'below',
    };
  }
  if (fitsBeside) return { overview: { width: drawing.width, height }, side: 'right' };
  if (!hasSelection) return { overview: { width, height }, side: null };
  if (width >= TAKEN_WIDTH + MIN_ASIDE.width)
    return { overview: { width: width - TAKEN_WIDTH, height }, side: 'right' };
  return { overview: { width, height: Math.round(0.45 * height) }, side: 'below' };
}
