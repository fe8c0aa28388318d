// The Copy buttons of a page's code blocks.

import { copyOrSelect } from '../ui/clipboard.js';

const CONFIRMATION_MS = 2000;

/** Handles a click anywhere in the page's HTML. @param {MouseEvent} event */
export async function copyCode({ target }) {
  if (!(target instanceof HTMLButtonElement) || target.dataset.copy === undefined) return;
  const code = target.closest('.manual-code')?.querySelector('code');
  const copied = await copyOrSelect(target.dataset.copy, code);
  target.textContent = copied ? 'Copied' : 'Selected';
  setTimeout(() => {
    target.textContent = 'Copy';
  }, CONFIRMATION_MS);
}
