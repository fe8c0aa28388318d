// Fits a drawing to its viewport, holds it still under the pointer, and pans and zooms one that is too large.

import { select } from 'd3-selection';
import { zoom, zoomIdentity } from 'd3-zoom';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import {
  centre,
  constrain,
  contains,
  fit,
  fittingScale,
  hiddenSides,
  MAX_ENLARGEMENT,
  reveal,
  shrinkAround,
} from './view.js';

/** @import { RefObject } from 'preact' */
/** @import { Box } from './layout/axes.js' */
/** @import { Space } from './space.js' */
/** @import { Size, View } from './view.js' */

const MAX_ZOOM = 3;
/** An edit that shrinks a drawing refits it only if it could be this much larger, or is this far off centre. */
const [SLACK_SCALE, SLACK_DISTANCE] = [1.2, 64];

/**
 * A new `variant` is fitted afresh. A `live` drawing has room for a run's state, which moves its parts.
 * @typedef {Size & {variant: string, maxScale?: number, live?: boolean}} Drawing
 */

/**
 * @typedef {object} Camera
 * @property {View} view
 * @property {Box} box The viewport that `view` is relative to.
 * @property {Drawing} drawing
 * @property {string} shape
 * @property {string} fitted The size of the viewport at the last fit.
 * @property {boolean} panned Whether the view was chosen by the user, or to show the selection.
 */

/**
 * Decides where the drawing goes, given where it was. It moves only when it has to.
 * @type {(last: Camera | null, box: Box, drawing: Drawing, space: Space) => Camera}
 */
function follow(last, box, drawing, { pointer, shape }) {
  const home = fit(drawing, box, drawing.maxScale ?? MAX_ENLARGEMENT);
  const fresh = { view: home, box, drawing, shape, fitted: `${box.width} ${box.height}`, panned: false };
  if (last?.drawing.variant !== drawing.variant) return fresh;

  const kept = { ...last, box, drawing, shape };
  const at = pointer();
  if (at && contains(box, at) && shape === last.shape) {
    const view = { ...last.view, x: last.view.x + last.box.x - box.x, y: last.view.y + last.box.y - box.y };
    const fixed = { x: at.x - box.x, y: at.y - box.y };
    return { ...kept, view: last.panned ? view : shrinkAround(view, fixed, drawing, box) };
  }
  if (last.panned && fittingScale(drawing, box) < 1)
    return { ...kept, view: constrain(last.view, drawing, box) };

  const centred = centre(drawing, box, last.view.k);
  const isGoodEnough =
    shape === last.shape &&
    fresh.fitted === last.fitted &&
    !last.panned &&
    hiddenSides(last.view, drawing, box).length === 0 &&
    home.k < SLACK_SCALE * last.view.k &&
    Math.hypot(centred.x - last.view.x, centred.y - last.view.y) < SLACK_DISTANCE;
  return isGoodEnough ? kept : fresh;
}

/** @param {View} view */
const toTransform = ({ x, y, k }) => zoomIdentity.translate(x, y).scale(k);

/**
 * Dragging and the wheel pan, and a pinch or Ctrl with the wheel zooms.
 * @param {RefObject<SVGSVGElement | null>} ref
 * @param {Space} space
 * @param {Drawing} drawing
 */
export function useViewport(ref, space, drawing) {
  const camera = useRef(/** @type {Camera | null} */ (null));
  const [, setMoves] = useState(0);
  if (space.box) camera.current = follow(camera.current, space.box, drawing, space);

  /** @param {(camera: Camera) => View} change */
  function move(change) {
    const last = camera.current;
    if (!last) return;
    const wanted = change(last);
    if (wanted.x === last.view.x && wanted.y === last.view.y && wanted.k === last.view.k) return;
    camera.current = { ...last, view: constrain(wanted, last.drawing, last.box), panned: true };
    setMoves((n) => n + 1);
  }

  /** @param {number} factor */
  const zoomBy = (factor) =>
    move(({ view, box, drawing }) => {
      const k = Math.max(Math.min(1, fittingScale(drawing, box)), Math.min(MAX_ZOOM, view.k * factor));
      const [x, y] = [box.width / 2, box.height / 2];
      return { x: x - ((x - view.x) * k) / view.k, y: y - ((y - view.y) * k) / view.k, k };
    });

  useLayoutEffect(() => {
    const svg = ref.current;
    if (!svg) return;
    /** @type {import('d3-zoom').ZoomBehavior<SVGSVGElement, unknown>} */
    const behaviour = zoom();
    behaviour
      .clickDistance(4)
      .filter((event) => {
        const now = camera.current;
        if (!now || !canPan(now)) return false;
        // A gesture starts from the view that d3-zoom keeps on the element.
        behaviour.scaleExtent([Math.min(1, fittingScale(now.drawing, now.box)), MAX_ZOOM]);
        select(svg).property('__zoom', toTransform(now.view));
        return event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button;
      })
      .on('zoom', ({ transform }) => move(() => transform));
    /** @param {WheelEvent} event */
    const onWheel = (event) => {
      if (event.ctrlKey || event.metaKey || !camera.current || !canPan(camera.current)) return;
      event.preventDefault();
      move(({ view }) => ({ ...view, x: view.x - event.deltaX, y: view.y - event.deltaY }));
    };
    select(svg).call(behaviour).on('dblclick.zoom', null).on('wheel.pan', onWheel, { passive: false });
  }, [ref]);

  const now = camera.current;
  return {
    /** Null until the viewport is measured. */
    view: now?.view ?? null,
    oversize: now !== null && fittingScale(drawing, now.box) < 1,
    hidden: now ? hiddenSides(now.view, drawing, now.box) : [],
    zoomBy,
    zoomToFit: () => move(({ drawing, box }) => centre(drawing, box, fittingScale(drawing, box))),
    /** @param {Box} part */
    reveal: (part) => move(({ view, box }) => reveal(view, part, box)),
  };
}

/** @param {Camera} camera */
const canPan = ({ view, drawing, box }) =>
  fittingScale(drawing, box) < 1 || hiddenSides(view, drawing, box).length > 0;
