// A Copy button, with a fallback for a browser that blocks the clipboard.

import { useState } from 'preact/hooks';
import { button } from '../ui/controls.js';

/**
 * @param {string} text
 * @param {import('preact').RefObject<HTMLElement | null>} shown The element that shows the text.
 */
export function useCopy(text, shown) {
  const [outcome, setOutcome] = useState('');
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome('Copied.');
    } catch {
      if (shown.current) getSelection()?.selectAllChildren(shown.current);
      setOutcome('The browser blocked copying. The text is selected, so you can copy it yourself.');
    }
  }
  /** @param {object} attributes */
  const copyButton = (attributes) => button('Copy', copy, { onBlur: () => setOutcome(''), ...attributes });
  return { copyButton, outcome };
}
