import { h } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { button } from '../ui/controls.js';

/** A press on the backdrop reaches the dialog, from outside its box. @param {MouseEvent} event */
function closeFromBackdrop({ target, clientX: x, clientY: y, detail }) {
  // The second click of a double click on Share lands on the backdrop.
  if (!(target instanceof HTMLDialogElement) || detail > 1) return;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  if (x < left || x > right || y < top || y > bottom) target.close();
}

/**
 * A modal dialog, which is open for as long as it is rendered.
 * @param {{title: string, onClose: () => void, children?: import('preact').ComponentChildren}} props
 */
export function Modal({ title, onClose, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  const titleId = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return h(
    'dialog',
    { ref: dialog, class: 'share', 'aria-labelledby': titleId, onClose, onClick: closeFromBackdrop },
    h(
      'div',
      { class: 'share-head' },
      h('h2', { id: titleId }, title),
      button('Close', () => dialog.current?.close(), { class: 'quiet' }),
    ),
    children,
  );
}
