import { effect } from '@preact/signals';
import { checked } from '../../state/current.js';

/** Registers the service worker after the engine's first reply, so that the engine is not downloaded twice at once. */
export function registerServiceWorker() {
  const unanswered = checked.peek();
  const stop = effect(() => {
    if (checked.value === unanswered) return;
    stop();
    // Plain HTTP and some private windows have no service workers. The page then needs the network.
    navigator.serviceWorker?.register(new URL('service-worker.js', import.meta.url)).catch(() => {});
  });
}
