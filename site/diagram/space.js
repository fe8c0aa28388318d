import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';

const MIN_HEIGHT = 120;

/** The width to use before it is measured, which prerendering needs. With 0, nothing is drawn. */
export const AssumedWidth = createContext(0);

/**
 * The height is Infinity unless a timeline shares the stage. The width is AssumedWidth until it is measured.
 * @typedef {{width: number, height: number}} Space
 */

/**
 * Measures the space that a figure can take without scrolling.
 * @param {import('preact').RefObject<HTMLElement | null>} ref
 * @returns {Space}
 */
export function useSpace(ref) {
  const [width, setWidth] = useState(useContext(AssumedWidth));
  const [height, setHeight] = useState(Infinity);
  useLayoutEffect(() => {
    const figure = ref.current;
    const panel = figure?.parentElement;
    if (!figure || !panel) return undefined;
    const measure = () => {
      // The plan panel's height depends on the figure's, so this uses the panel's maximum height.
      const share = Number(getComputedStyle(panel).getPropertyValue('--plan-share'));
      const stage = panel.parentElement?.clientHeight;
      setWidth(figure.clientWidth);
      setHeight(
        share && stage ? Math.max(MIN_HEIGHT, Math.floor(share * stage) - figure.offsetTop) : Infinity,
      );
    };
    let frame = 0;
    // Measuring can resize the figure, which must not happen inside a ResizeObserver callback.
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(measure);
    });
    measure();
    observer.observe(figure);
    observer.observe(panel);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [ref]);
  return { width, height };
}
