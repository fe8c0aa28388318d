// The handle between two panes. It follows the WAI-ARIA window splitter pattern.

import { h } from 'preact';
import { useRef } from 'preact/hooks';
import { setDragging } from '../../state/panes.js';
import { button } from '../controls.js';

/** The limits of a pane's size, and the step of an arrow key, in percent of its parent. */
const [MIN_SIZE, MAX_SIZE, KEY_STEP] = [10, 80, 2];

/** @param {unknown} size */
export const clampSize = (size) => Math.min(MAX_SIZE, Math.max(MIN_SIZE, Number(size) || 0));

/**
 * @typedef {object} DividerProps
 * @property {string} label The name of the pane that it resizes.
 * @property {'left' | 'right' | 'top' | 'bottom'} side Where that pane is, seen from the divider.
 * @property {number} size
 * @property {(size: number | undefined) => void} onResize Undefined restores the default size.
 * @property {() => void} onCollapse
 * @property {import('preact').Ref<any>} handleRef Receives the element that takes the focus.
 */

/** @param {DividerProps} props */
export function Divider({ label, side, size, onResize, onCollapse, handleRef }) {
  const horizontal = side === 'left' || side === 'right';
  const growth = side === 'left' || side === 'top' ? 1 : -1;
  /** Where the drag began, the pane's size there, and the percentage that one pixel is. */
  const drag = useRef({ from: 0, size: 0, perPixel: 0 });
  const position = (/** @type {PointerEvent} */ event) => (horizontal ? event.clientX : event.clientY);
  const extent = (/** @type {Element | null | undefined} */ element) =>
    element?.getBoundingClientRect()[horizontal ? 'width' : 'height'] ?? 0;

  /** The size on screen differs from `size` where a minimum in pixels applies. @param {Event} event */
  function measure({ currentTarget }) {
    const divider = /** @type {HTMLElement} */ (currentTarget).parentElement;
    const pane = growth > 0 ? divider?.previousElementSibling : divider?.nextElementSibling;
    const perPixel = 100 / extent(divider?.parentElement);
    return { size: extent(pane) * perPixel, perPixel };
  }

  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function onPointerDown(event) {
    event.currentTarget.setPointerCapture(event.pointerId);
    setDragging(true);
    drag.current = { ...measure(event), from: position(event) };
  }

  /** @param {PointerEvent & {currentTarget: HTMLElement}} event */
  function onPointerMove(event) {
    if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const { from, size, perPixel } = drag.current;
    onResize(clampSize(size + growth * (position(event) - from) * perPixel));
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const [back, forward] = horizontal ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const now = measure(event).size;
    const step = growth * KEY_STEP;
    const next = { [back]: now - step, [forward]: now + step, Home: MIN_SIZE, End: MAX_SIZE }[event.key];
    if (next !== undefined) onResize(clampSize(next));
    else if (event.key === 'Enter') onCollapse();
    else return;
    event.preventDefault();
  }

  return h(
    'div',
    { class: 'divider', 'data-side': side },
    h('div', {
      ref: handleRef,
      role: 'separator',
      tabIndex: 0,
      'aria-label': `Resize ${label}`,
      'aria-orientation': horizontal ? 'vertical' : 'horizontal',
      'aria-valuemin': MIN_SIZE,
      'aria-valuemax': MAX_SIZE,
      'aria-valuenow': Math.round(size),
      onPointerDown,
      onPointerMove,
      onLostPointerCapture: () => setDragging(false),
      onKeyDown,
      onDblClick: () => onResize(undefined),
    }),
    // The keyboard has Enter on the separator, so this needs no tab stop.
    button(null, onCollapse, { 'aria-label': `Collapse ${label}`, title: `Collapse ${label}`, tabIndex: -1 }),
  );
}
