import { createContext } from 'preact';
import { useContext, useLayoutEffect, useState } from 'preact/hooks';

const LEAST_HEIGHT = 120;

/** The width to draw for before it is measured, as the build must. 0 draws nothing. */
export const AssumedWidth = createContext(0);

/**
 * The height is Infinity unless a timeline shares the stage. The width is the assumed one until it is known.
 * @typedef {{width: number, height: number}} Room
 */

/**
 * The room that a figure may take without being scrolled.
 * @param {import('preact').RefObject<HTMLElement | null>} ref
 * @returns {Room}
 */
export function useRoom(ref) {
  const [width, setWidth] = useState(useContext(AssumedWidth));
  const [height, setHeight] = useState(Infinity);
  useLayoutEffect(() => {
    const figure = ref.current;
    const panel = figure?.parentElement;
    if (!figure || !panel) return undefined;
    const measure = () => {
      // The plan panel's own height follows the figure's, so this goes by the most that it may have.
      const share = Number(getComputedStyle(panel).getPropertyValue('--plan-share'));
      const stage = panel.parentElement?.clientHeight;
      setWidth(figure.clientWidth);
      setHeight(
        share && stage ? Math.max(LEAST_HEIGHT, Math.floor(share * stage) - figure.offsetTop) : Infinity,
      );
    };
    let frame = 0;
    // A new room changes the height, which an observer must not do while it is being told.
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
