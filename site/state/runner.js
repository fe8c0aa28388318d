// Starts and stops a run of the open document.

import { batch, effect, signal } from '@preact/signals';
import { EngineError } from '../engine/client.js';
import { LONG_TIME_LIMIT } from '../engine/engine.js';
import { checked, setCurrent, stale, textKind } from './current.js';
import { source } from './documents.js';
import { notify, offerRetry, reportEngineError } from './notices.js';
import { showPane } from './panes.js';
import { seek } from './replay.js';

/** @import { CallOptions, Progress } from '../engine/client.js' */

export const running = signal(false);
export const progress = signal(/** @type {(Progress & {text?: string}) | null} */ (null));

/** @type {AbortController | undefined} */
let controller;

export async function startRun() {
  stopRun();
  controller = new AbortController();
  const { signal } = controller;
  /** @type {CallOptions} */
  const options = {
    signal,
    interrupt: true,
    timeLimit: LONG_TIME_LIMIT,
    onProgress: (update) => {
      progress.value = update;
    },
  };
  const document = source.peek();
  progress.value = null;
  running.value = true;
  try {
    await untilChecked(document.text, signal);
    const kind = textKind.peek();
    if (!kind || stale.peek() || signal.aborted) return;
    notify('engine', null);
    const run = await kind.run(document, options);
    batch(() => {
      setCurrent(kind, { run });
      seek(run.opensAt);
    });
    showPane('run');
  } catch (error) {
    if (error instanceof EngineError && error.isEngineFailure) offerRetry(error, startRun);
    else reportEngineError(error);
  } finally {
    if (!signal.aborted) running.value = false;
  }
}

/**
 * Waits until the engine has checked a text, which determines its kind. A shared link starts its run earlier.
 * @param {string} text
 * @param {AbortSignal} signal
 */
const untilChecked = (text, signal) =>
  new Promise((resolve) => {
    signal.addEventListener('abort', resolve);
    effect(function () {
      if (checked.value.text !== text && !signal.aborted) return;
      this.dispose();
      resolve(null);
    });
  });

export function stopRun() {
  controller?.abort();
  running.value = false;
}

/** The engine does one thing at a time, and the plan of a new text matters more than an old run. */
export function stopRunOnEdit() {
  effect(() => {
    source.value;
    return stopRun;
  });
}
