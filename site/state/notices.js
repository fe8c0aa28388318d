// Messages about the page itself, at most one for each topic.

import { signal } from '@preact/signals';
import { EngineError } from '../engine/client.js';

/** @typedef {{text: string, action?: {label: string, perform: () => void}}} Notice */

export const notices = signal(/** @type {Record<string, Notice>} */ ({}));

/**
 * Shows a notice in place of the topic's last one, or with null removes it.
 * @param {string} topic
 * @param {Notice | null} notice
 */
export function notify(topic, notice) {
  const { [topic]: last, ...others } = notices.peek();
  if (notice) notices.value = { ...others, [topic]: notice };
  else if (last) notices.value = others;
}

/**
 * Reports a failed dynamic import. A browser remembers the failure, so only a reload tries it again.
 * @param {string} topic
 * @param {string} text
 */
export const offerReload = (topic, text) =>
  notify(topic, { text, action: { label: 'Reload', perform: () => location.reload() } });

/**
 * Shows why a call failed. It ignores a cancelled call, and a failure of the engine, which offerRetry reports.
 * @param {unknown} error
 */
export function reportEngineError(error) {
  if (!(error instanceof EngineError)) return reportError(error);
  if (error.code !== 'canceled' && !error.isEngineFailure) notify('engine', { text: error.message });
}

/** @type {(failure: EngineError, perform: () => void) => void} */
export function offerRetry({ code, message }, perform) {
  const outcome =
    code === 'unloaded' ? 'Your text is kept.' : 'It has been restarted, and your text is kept.';
  notify('engine', { text: `${message} ${outcome}`, action: { label: 'Try again', perform } });
}
