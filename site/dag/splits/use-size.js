import { useLayoutEffect, useRef, useState } from 'preact/hooks';

/**
 * Measures the element that gets `ref`. A click in it may open Details and so narrow it. The size then
 * stays as it was until the mouse leaves, so that nothing moves before a second click.
 */
export function useSize() {
  const ref = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [width, setWidth] = useState(0);
  const [height, setHeight] = useState(0);
  useLayoutEffect(() => {
    const element = /** @type {HTMLDivElement} */ (ref.current);
    let isHeld = false;
    let frame = 0;
    const measure = () => {
      // A pane that is hidden behind a tab keeps the size that it had.
      if (isHeld || element.clientWidth === 0) return;
      setWidth(element.clientWidth);
      setHeight(element.clientHeight);
    };
    const release = () => {
      isHeld = false;
      measure();
    };
    /** @param {PointerEvent} event */
    const hold = (event) => {
      isHeld = event.pointerType === 'mouse';
    };
    // A redraw can bring a scrollbar, which must not happen inside a ResizeObserver callback.
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(measure);
    });
    const listeners = new AbortController();
    const { signal } = listeners;
    element.addEventListener('pointerdown', hold, { signal });
    element.addEventListener('pointerleave', release, { signal });
    for (const type of ['keydown', 'resize']) addEventListener(type, release, { signal });
    observer.observe(element);
    measure();
    return () => {
      listeners.abort();
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, []);
  return { ref, width, height };
}
