// The Copy buttons of a page's code blocks.

const CONFIRMATION_MS = 2000;

/** Handles a click anywhere in the page's HTML. @param {MouseEvent} event */
export async function copyCode({ target }) {
  if (!(target instanceof HTMLButtonElement) || target.dataset.copy === undefined) return;
  try {
    await navigator.clipboard.writeText(target.dataset.copy);
    target.textContent = 'Copied';
  } catch {
    // Plain HTTP has no clipboard, and a browser may refuse it.
    const code = target.closest('.manual-code')?.querySelector('code');
    if (code) getSelection()?.selectAllChildren(code);
    target.textContent = 'Selected';
  }
  setTimeout(() => {
    target.textContent = 'Copy';
  }, CONFIRMATION_MS);
}
