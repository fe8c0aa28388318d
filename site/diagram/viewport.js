/** @import { RefObject } from 'preact' */
/** @import { Box } from './layout/axes.js' */
import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';

const MAX_ZOOM = 3;
/** The maximum factor by which a small drawing is enlarged to fill the plan panel. */
const MAX_ENLARGEMENT = 1.25;
/** A drawing that flows down widens with its task counts, so it is centred as if it were this wide. */
const COLUMN = 500;

/**
 * Pan and zoom for a drawing. The viewport is as tall as the drawing, so the wheel and an upward
 * swipe are left to scroll the page; dragging pans, and a pinch or Ctrl with the wheel zooms.
 * @param {RefObject<SVGSVGElement | null>} ref
 * @param {import('./space.js').Space} space
 * @param {{width: number, height: number, axes: {down: boolean}}} drawing
 */
export function useViewport(ref, { width, height }, drawing) {
  const [view, setView] = useState(zoomIdentity);
  const behaviour = useMemo(
    () => /** @type {import('d3-zoom').ZoomBehavior<SVGSVGElement, unknown>} */ (zoom()).clickDistance(4),
    [],
  );

  const enlarge = !drawing.axes.down && drawing.width * MAX_ENLARGEMENT <= width;
  const scale = enlarge ? Math.max(1, Math.min(MAX_ENLARGEMENT, height / drawing.height)) : 1;
  const centred = drawing.axes.down ? Math.max(drawing.width, COLUMN) : drawing.width * scale;
  const margin = Math.max(0, Math.round((width - centred) / 2));
  const tall = Math.round(drawing.height * scale);
  const windowScale = drawing.axes.down ? 1 : (0.85 * window.innerHeight) / tall;
  const fitting = Math.min(1, width / drawing.width, height / tall, windowScale);
  const oversize =
    drawing.width > width || tall > height || (!drawing.axes.down && tall > 1.25 * window.innerHeight);

  /** @param {import('d3-zoom').ZoomTransform} transform */
  const show = (transform) => ref.current && select(ref.current).call(behaviour.transform, transform);

  useLayoutEffect(() => {
    const svg = ref.current;
    if (!svg) return undefined;
    const extentWidth = Math.max(width, drawing.width);
    /** @type {(right: number) => [[number, number], [number, number]]} */
    const extentTo = (right) => [
      [0, 0],
      [right, tall],
    ];
    behaviour
      .filter(
        (event) => oversize && (event.type === 'wheel' ? event.ctrlKey || event.metaKey : !event.button),
      )
      .scaleExtent([fitting, MAX_ZOOM])
      .extent(extentTo(width))
      .translateExtent(extentTo(extentWidth))
      .constrain(({ k, x, y }) => {
        const [spareX, spareY] = [width - extentWidth * k, tall * Math.min(1, k) - tall * k];
        const left = spareX > 0 ? spareX / 2 : Math.max(spareX, Math.min(0, x));
        return zoomIdentity.translate(left, Math.max(spareY, Math.min(0, y))).scale(k);
      })
      // Every edit fires this event, so an unchanged view must not cause a redraw.
      .on('zoom', ({ transform }) => setView((last) => (`${last}` === `${transform}` ? last : transform)));
    const selection = select(svg).call(behaviour).on('dblclick.zoom', null);
    if (oversize) selection.call(behaviour.translateBy, 0, 0);
    else selection.call(behaviour.transform, zoomIdentity);
    return leaveScrollingToPage(svg);
  }, [ref, behaviour, width, drawing.width, tall, fitting, oversize]);

  return {
    oversize,
    zoomed: view.k !== 1,
    height: Math.ceil(tall * Math.min(1, view.k)),
    transform: `${view} translate(${margin} 0) scale(${scale})`,
    /** Whether the drawing continues past the left and the right side. */
    hidden: { left: view.x < -1, right: view.x + drawing.width * view.k > width + 1 },
    fit: () =>
      show(zoomIdentity.translate((width - Math.max(width, drawing.width) * fitting) / 2, 0).scale(fitting)),
    reset: () => show(zoomIdentity),
    /** @param {number} factor */
    zoomBy: (factor) => ref.current && select(ref.current).call(behaviour.scaleBy, factor, [width / 2, 0]),
    /**
     * Pans just far enough to show a box of the drawing.
     * @param {Box} box
     */
    reveal(box) {
      if (!oversize || !ref.current) return;
      const now = zoomTransform(ref.current);
      const [left, right] = [box.x, box.x + box.width].map((x) => now.applyX(margin + x * scale));
      const [top, bottom] = [box.y, box.y + box.height].map((y) => now.applyY(y * scale));
      const dx = left < 0 ? 24 - left : right > width ? width - 24 - right : 0;
      const dy = top < 0 ? 24 - top : bottom > tall ? tall - 24 - bottom : 0;
      if (dx || dy) select(ref.current).call(behaviour.translateBy, dx / now.k, dy / now.k);
    },
  };
}

/**
 * Hides a vertical one-finger swipe from d3-zoom, which would otherwise cancel the page's scrolling.
 * @param {SVGSVGElement} svg
 */
function leaveScrollingToPage(svg) {
  const listeners = new AbortController();
  const options = { capture: true, passive: true, signal: listeners.signal };
  let start = { clientX: 0, clientY: 0 };
  /** @type {boolean | undefined} */
  let scrolling;
  /** @param {TouchEvent} event */
  const onStart = (event) => {
    start = event.touches[0];
    scrolling = undefined;
  };
  /** @param {TouchEvent} event */
  const onMove = (event) => {
    const { clientX, clientY } = event.touches[0];
    scrolling ??= Math.abs(clientY - start.clientY) > Math.abs(clientX - start.clientX);
    if (scrolling && event.touches.length === 1) event.stopPropagation();
  };
  svg.parentElement?.addEventListener('touchstart', onStart, options);
  svg.parentElement?.addEventListener('touchmove', onMove, options);
  return () => listeners.abort();
}
