// There is one editor, and each screen gives it a place. A browser forgets an element's scroll position
// and focus when the element is moved or hidden, so they are restored here.

import { effect } from '@preact/signals';

/** @import { StateEffect } from '@codemirror/state' */
/** @import { EditorView } from '@codemirror/view' */

/**
 * Remembers each document's scroll position, and restores it when the editor comes back into view.
 * @param {EditorView} view
 * @returns {(id: string) => void} Restores the position of a document, which the editor must be showing.
 */
export function keepScroll(view) {
  /** By document id. @type {Map<string, StateEffect<unknown>>} */
  const positions = new Map();
  let shown = '';
  let wasVisible = false;

  /** @param {string} id */
  function restore(id) {
    shown = id;
    const position = positions.get(id);
    if (position) view.dispatch({ effects: position });
    else view.scrollDOM.scrollTo(0, 0);
  }

  view.scrollDOM.addEventListener('scroll', () => {
    if (wasVisible && view.dom.offsetHeight > 0) positions.set(shown, view.scrollSnapshot());
  });
  new ResizeObserver(() => {
    const visible = view.dom.offsetHeight > 0;
    if (visible && !wasVisible && positions.has(shown)) restore(shown);
    wasVisible = visible;
  }).observe(view.dom);
  return restore;
}

/**
 * Moves the editor into its parent whenever that changes.
 * @param {EditorView} view
 * @param {import('@preact/signals').Signal<HTMLElement | null>} parent
 * @param {() => void} onMove
 */
export function keepInParent(view, parent, onMove) {
  let hadFocus = false;
  effect(() => {
    if (!parent.value) return undefined;
    parent.value.append(view.dom);
    view.requestMeasure();
    onMove();
    if (hadFocus) view.focus();
    return () => {
      hadFocus = view.hasFocus;
      // The focus follows the editor only if it gets its new place in the same render.
      queueMicrotask(() => {
        hadFocus = false;
      });
    };
  });
}
