// The space that a figure has, and the pointer that holds it still.

import { createContext } from 'preact';
import { useContext, useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { contains } from './view.js';

/** @import { RefObject } from 'preact' */
/** @import { Box } from './layout/axes.js' */
/** @import { Position, Size } from './view.js' */

/** The size to use before it is measured, which prerendering needs. With no width, nothing is drawn. */
export const AssumedSize = createContext({ width: 0, height: 0 });

/**
 * @typedef {object} Space
 * @property {number} width The width to lay out for. It does not change while the pointer holds the figure.
 * @property {number} height Likewise.
 * @property {Box | null} box Where the space really is, in the window. Null until it is measured.
 * @property {boolean} isFinal Whether `box` allows for the notes and the tools, which the first drawing brings.
 * @property {() => Position | null} pointer Where the pointer is, if it holds the figure.
 * @property {string} shape Changes when the figure must be laid out again, even under the pointer.
 */

/**
 * @param {RefObject<HTMLElement | null>} ref An empty element that marks the space.
 * @param {string} shape
 * @returns {Space}
 */
export function useSpace(ref, shape) {
  const assumed = useContext(AssumedSize);
  const { box, isFinal } = useBox(ref);
  const pointer = usePointer(ref);
  const settled = useRef(/** @type {Size & {shape: string}} */ ({ ...assumed, shape }));
  const held = box && pointer.current && contains(box, pointer.current);
  if (box && (!held || shape !== settled.current.shape)) settled.current = { ...box, shape };
  const { width, height } = settled.current;
  return { width, height, box, isFinal, shape, pointer: () => pointer.current };
}

/** @param {RefObject<HTMLElement | null>} ref */
function useBox(ref) {
  const [box, setBox] = useState(/** @type {Box | null} */ (null));
  const [isFinal, setFinal] = useState(false);
  function measure() {
    const rectangle = ref.current?.getBoundingClientRect();
    // A hidden pane keeps the size that it had.
    if (!rectangle?.width) return;
    const { x, y, width, height } = rectangle;
    const next = { x, y, width, height };
    setBox((last) => (JSON.stringify(last) === JSON.stringify(next) ? last : next));
  }
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return undefined;
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    // The page can scroll or shift without resizing the figure.
    element.parentElement?.addEventListener('pointerenter', measure);
    return () => observer.disconnect();
  }, [ref]);
  useLayoutEffect(() => {
    measure();
    setFinal(box !== null);
  }, [box !== null]);
  return { box, isFinal };
}

/**
 * Tracks the pointer while it is over the drawing. A finger stays there until it touches something else.
 * A mouse that merely rests there while its owner types, or resizes the window, does not count.
 * @param {RefObject<HTMLElement | null>} ref
 */
function usePointer(ref) {
  const pointer = useRef(/** @type {Position | null} */ (null));
  const [, setReleases] = useState(0);
  useEffect(() => {
    const listeners = new AbortController();
    const options = { capture: true, passive: true, signal: listeners.signal };
    /** @param {Event} event */
    const isOnDrawing = ({ target }) =>
      target instanceof Element &&
      target.closest('.fig-viewport, .fig-aside')?.closest('.fig') === ref.current?.parentElement;
    const release = () => {
      if (pointer.current) setReleases((n) => n + 1);
      pointer.current = null;
    };
    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (isOnDrawing(event)) pointer.current = { x: event.clientX, y: event.clientY };
      // Something that moves on release could slip away between the press and the click.
      else if (event.type === 'pointermove' && !event.buttons) release();
    };
    addEventListener('pointermove', follow, options);
    addEventListener('pointerdown', follow, options);
    for (const type of ['click', 'keydown', 'input']) {
      addEventListener(type, (event) => isOnDrawing(event) || release(), options);
    }
    addEventListener('resize', release, options);
    return () => listeners.abort();
  }, [ref]);
  return pointer;
}
