// Shows a term's definition beside it. The route does not change, so the selection and the run stay.

import { h, render } from 'preact';
import { button } from './controls.js';
import { breakable } from './names.js';

/** @typedef {Record<string, {title: string, html: string}>} Definitions By the link to their place in the manual. */

/** The space around the dialog, in pixels. */
const GAP = 8;

/** @type {Definitions | undefined} */
let definitions;

/** @returns {Promise<Definitions>} */
const fetchDefinitions = async () => (await fetch(new URL(DEFINITIONS_FILE, import.meta.url))).json();

/** @param {HTMLAnchorElement} term */
export async function openDefinition(term) {
  definitions ??= await fetchDefinitions();
  // The term may have been pressed twice, or removed, during the download.
  if (!term.isConnected || document.querySelector('.definition')) return;

  const dialog = document.body.appendChild(document.createElement('dialog'));
  dialog.className = 'definition';
  dialog.setAttribute('aria-labelledby', 'definition-title');
  dialog.setAttribute('aria-describedby', 'definition-text');
  render(h(Definition, { href: term.hash, ...definitions[term.hash], close: () => dialog.close() }), dialog);
  // Leaving this screen would close its document.
  for (const link of dialog.querySelectorAll('a')) link.target = '_blank';

  // Safari does not focus a link that is clicked, and the dialog returns the focus to where it was.
  term.focus({ preventScroll: true });
  dialog.showModal();
  placeBeside(dialog, term);
  closeOnLeaving(dialog, term);
}

/** @param {Definitions[string] & {href: string, close: () => void}} props */
const Definition = ({ title, html, href, close }) =>
  h(
    'div',
    null,
    h('h2', { id: 'definition-title' }, breakable(title)),
    button('×', close, { class: 'quiet', 'aria-label': 'Close' }),
    h('div', { id: 'definition-text', dangerouslySetInnerHTML: { __html: html } }),
    h('a', { class: 'definition-more', href }, 'Open the manual in a new tab'),
  );

/**
 * Puts the dialog under the term, or over it if there is no room, and always inside the window.
 * @type {(dialog: HTMLElement, term: Element) => void}
 */
function placeBeside(dialog, term) {
  const { left, top, bottom } = term.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = dialog;
  const fitsBelow = bottom + height + 2 * GAP <= innerHeight;
  dialog.style.top = `${fitsBelow ? bottom + GAP : Math.max(GAP, top - height - GAP)}px`;
  dialog.style.left = `${Math.max(GAP, Math.min(left, innerWidth - width - GAP))}px`;
}

/** @type {(dialog: HTMLDialogElement, term: Element) => void} */
function closeOnLeaving(dialog, term) {
  const listeners = new AbortController();
  const { signal } = listeners;
  /** The dialog's child fills it, so only the backdrop's events have it as their target. @param {UIEvent} event */
  function closeFromBackdrop({ target, detail }) {
    // The second click of a double click on the term lands on the backdrop.
    if (target === dialog && detail < 2) dialog.close();
  }
  dialog.addEventListener('click', closeFromBackdrop);
  dialog.addEventListener('wheel', closeFromBackdrop, { passive: true });
  addEventListener('hashchange', () => dialog.close(), { signal });
  addEventListener('resize', () => placeBeside(dialog, term), { signal });
  dialog.addEventListener('close', () => {
    listeners.abort();
    dialog.remove();
  });
}
