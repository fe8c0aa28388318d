import { useEffect } from 'preact/hooks';

/**
 * Drops the second half of a double click that began in an element and ends outside it. A click on the
 * figure can open Details under the pointer, and the second click was not aimed at anything there.
 * @param {import('preact').RefObject<HTMLElement | null>} ref
 */
export function useDoubleClickGuard(ref) {
  useEffect(() => {
    const listeners = new AbortController();
    let beganInside = false;
    /** @param {MouseEvent} event */
    const guard = (event) => {
      const inside = event.composedPath().some((node) => node === ref.current);
      if (event.detail <= 1) {
        beganInside = inside;
      } else if (beganInside && !inside) {
        event.preventDefault();
        event.stopPropagation();
      }
    };
    addEventListener('mousedown', guard, { capture: true, signal: listeners.signal });
    addEventListener('click', guard, { capture: true, signal: listeners.signal });
    return () => listeners.abort();
  }, [ref]);
}
