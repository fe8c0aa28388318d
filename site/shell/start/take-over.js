// Hydrates the prerendered page, or replaces it if this visit opens another document.

import { h, hydrate, render } from 'preact';
import { AssumedSize } from '../../diagram/space.js';
import { matchesPrerender } from './visit.js';

/** @param {import('preact').ComponentChild} page */
export function takeOver(page) {
  const pressed = headStart.end();
  if (!matchesPrerender()) {
    document.body.replaceChildren();
    return render(page, document.body);
  }

  // Hydrating keeps the focus, the scroll positions and the open details as the visitor left them.
  const stills = Array.from(document.querySelectorAll('[data-still]'));
  const shown = stills.find((still) => getComputedStyle(still).display !== 'none');
  const [width, height] = (shown?.getAttribute('data-still') ?? '0 0').split(' ').map(Number);
  shown?.removeAttribute('data-still');
  for (const still of stills) if (still !== shown) still.remove();
  hydrate(h(AssumedSize, { value: { width, height } }, page), document.body);
  pressed?.dispatchEvent(new MouseEvent('click', { bubbles: true, cancelable: true }));
}
