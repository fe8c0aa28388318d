// Scrolls the reading pane to a link's anchor, or back to where a history entry was left.
// A browser does this only for the window, and the pane scrolls by itself.

import { useLayoutEffect } from 'preact/hooks';
import { showPane } from '../state/panes.js';

/** Safari limits how often a history entry may change, so the position is saved when scrolling pauses. */
const PAUSE_MS = 150;

/** @type {(pane: Element, anchor: string) => HTMLElement | null} */
export const findAnchor = (pane, anchor) => pane.querySelector(`[data-anchor="${CSS.escape(anchor)}"]`);

/** @type {(scroller: {current: HTMLElement | null}, page: string, anchor: string) => void} */
export function useScrollPosition(scroller, page, anchor) {
  useLayoutEffect(() => {
    const pane = scroller.current;
    if (!pane) return;
    const listeners = new AbortController();
    const { signal } = listeners;
    const { hash } = location;
    let timer = 0;

    const save = () => {
      // A phone hides the pane behind a tab, and a hidden pane has no position.
      if (location.hash === hash && pane.offsetHeight > 0) history.replaceState({ top: pane.scrollTop }, '');
    };
    const saveAfterPause = () => {
      clearTimeout(timer);
      timer = window.setTimeout(save, PAUSE_MS);
    };
    /** @param {MouseEvent} event */
    const onClick = ({ target }) => {
      const link = /** @type {Element} */ (target).closest('a');
      if (link) save();
      // A link to the current route starts no navigation.
      if (link?.href === location.href) arrive(pane, anchor, undefined, signal);
    };
    pane.addEventListener('scroll', saveAfterPause, { signal });
    addEventListener('click', onClick, { signal, capture: true });
    arrive(pane, anchor, history.state?.top, signal);
    return () => {
      listeners.abort();
      clearTimeout(timer);
    };
  }, [page, anchor]);
}

/** @type {(pane: HTMLElement, anchor: string, savedTop: number | undefined, signal: AbortSignal) => void} */
function arrive(pane, anchor, savedTop, signal) {
  showPane('reading');
  // By the next frame, the pane is shown.
  requestAnimationFrame(() => {
    if (signal.aborted) return;
    const target = findAnchor(pane, anchor);
    pane.querySelector('.is-target')?.classList.remove('is-target');
    target?.classList.add('is-target');
    if (target && savedTop === undefined) target.scrollIntoView();
    else pane.scrollTop = savedTop ?? 0;

    // The keyboard and a screen reader carry on from the place that was asked for.
    const start = target ?? pane.querySelector('h2');
    start?.setAttribute('tabindex', '-1');
    start?.focus({ preventScroll: true });
  });
}
