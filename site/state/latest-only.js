import { effect, signal } from '@preact/signals';
import { reportEngineError } from './notices.js';

/**
 * Runs a task again whenever a signal that it read at its start changes, and cancels the earlier
 * run. A burst of keystrokes thus costs the request in flight and one more.
 * @param {(signal: AbortSignal) => Promise<void>} task
 */
export function latestOnly(task) {
  effect(() => {
    const controller = new AbortController();
    task(controller.signal).catch(reportEngineError);
    return () => controller.abort();
  });
}
