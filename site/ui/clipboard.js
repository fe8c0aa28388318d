/**
 * Copies a text, and resolves to whether it could. Plain HTTP has no clipboard, and a browser may refuse it.
 * @param {string} text
 * @param {Element | null | undefined} shown Shows the text. It is selected if copying fails.
 */
export async function copyOrSelect(text, shown) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    if (shown instanceof HTMLInputElement || shown instanceof HTMLTextAreaElement) shown.select();
    else if (shown) getSelection()?.selectAllChildren(shown);
    return false;
  }
}

/** @param {boolean} copied */
export const copyMessage = (copied) => (copied ? 'Copied.' : 'Copying is blocked, so the text is selected.');
