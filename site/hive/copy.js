// A Copy button, with a fallback for a browser that blocks the clipboard.

import { useState } from 'preact/hooks';
import { copyMessage, copyOrSelect } from '../ui/clipboard.js';
import { button } from '../ui/controls.js';

/**
 * @param {string} text
 * @param {import('preact').RefObject<HTMLElement | null>} shown The element that shows the text.
 */
export function useCopy(text, shown) {
  const [outcome, setOutcome] = useState('');
  async function copy() {
    const copied = await copyOrSelect(text, shown.current);
    setOutcome(copyMessage(copied));
  }
  /** @param {object} attributes */
  const copyButton = (attributes) => button('Copy', copy, { onBlur: () => setOutcome(''), ...attributes });
  return { copyButton, outcome };
}
