// Where a drawing goes in its viewport: the geometry of fitting, holding and panning.

/** @import { Box } from './layout/axes.js' */

/**
 * @typedef {{x: number, y: number}} Position
 * @typedef {{width: number, height: number}} Size
 * @typedef {Position & {k: number}} View The position of the drawing's corner in the viewport, and its scale.
 */

/** How much a small drawing is enlarged at most. None is shrunk unasked, since its text is 12 px. */
export const MAX_ENLARGEMENT = 1.5;
/** The space left between a revealed part and the side of the viewport. */
const CLEARANCE = 24;

/** @type {(n: number, min: number, max: number) => number} */
const clamp = (n, min, max) => Math.max(min, Math.min(max, n));

/** @type {(box: Box, position: Position) => boolean} */
export const contains = (box, { x, y }) =>
  x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;

/** The scale at which a drawing just fits. @type {(drawing: Size, port: Size) => number} */
export const fittingScale = (drawing, port) =>
  Math.min(port.width / drawing.width, port.height / drawing.height);

/**
 * Centres a drawing. In a direction in which it does not fit, it shows the start.
 * @type {(drawing: Size, port: Size, k: number) => View}
 */
export const centre = (drawing, port, k) => ({
  x: Math.max(0, Math.round((port.width - drawing.width * k) / 2)),
  y: Math.max(0, Math.round((port.height - drawing.height * k) / 2)),
  k,
});

/** Makes a drawing as large as fits. @type {(drawing: Size, port: Size, maxScale: number) => View} */
export const fit = (drawing, port, maxScale) =>
  centre(drawing, port, clamp(fittingScale(drawing, port), 1, maxScale));

/**
 * The sides of the viewport that the drawing continues past.
 * @type {(view: View, drawing: Size, port: Size) => string[]}
 */
export function hiddenSides({ x, y, k }, drawing, port) {
  const overhangs = {
    left: -x,
    top: -y,
    right: x + drawing.width * k - port.width,
    bottom: y + drawing.height * k - port.height,
  };
  return Object.entries(overhangs).flatMap(([side, overhang]) => (overhang > 1 ? [side] : []));
}

/**
 * Moves a drawing as little as possible so that it leaves no space unused while some of it is hidden.
 * @type {(view: View, drawing: Size, port: Size) => View}
 */
export function constrain({ x, y, k }, drawing, port) {
  /** @type {(at: number, spare: number) => number} */
  const within = (at, spare) => clamp(at, Math.min(0, spare), Math.max(0, spare));
  return { x: within(x, port.width - drawing.width * k), y: within(y, port.height - drawing.height * k), k };
}

/**
 * Shrinks an enlarged drawing until it is all in view, if it can be, while one point of it stays put.
 * @type {(view: View, fixed: Position, drawing: Size, port: Size) => View}
 */
export function shrinkAround(view, fixed, drawing, port) {
  if (view.k <= 1 || hiddenSides(view, drawing, port).length === 0) return view;
  const [x, y] = [(fixed.x - view.x) / view.k, (fixed.y - view.y) / view.k];
  const limits = [
    fixed.x / x,
    fixed.y / y,
    (port.width - fixed.x) / (drawing.width - x),
    (port.height - fixed.y) / (drawing.height - y),
  ];
  const k = clamp(Math.min(...limits.filter((limit) => limit > 0)), 1, view.k);
  return { x: fixed.x - x * k, y: fixed.y - y * k, k };
}

/**
 * Pans just far enough to show a part of the drawing, or the start of a part that is too large.
 * @type {(view: View, part: Box, port: Size) => View}
 */
export function reveal({ x, y, k }, part, port) {
  /** @type {(at: number, start: number, length: number, room: number) => number} */
  const shift = (at, start, length, room) => {
    const [first, last] = [at + start * k, at + (start + length) * k];
    if (first >= 0 && last <= room) return at;
    const margin = clamp((room - length * k) / 2, 0, CLEARANCE);
    return at + Math.max(margin - first, Math.min(0, room - margin - last));
  };
  return { x: shift(x, part.x, part.width, port.width), y: shift(y, part.y, part.height, port.height), k };
}
