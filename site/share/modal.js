import { h } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { button } from '../ui/controls.js';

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
    { ref: dialog, class: 'share', 'aria-labelledby': titleId, closedby: 'any', onClose },
    h(
      'div',
      { class: 'share-head' },
      h('h2', { id: titleId }, title),
      button('Close', () => dialog.current?.close(), { class: 'quiet' }),
    ),
    children,
  );
}
