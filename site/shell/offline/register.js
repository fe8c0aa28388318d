import { effect } from '@preact/signals';
import { engineReady } from '../planner.js';

/** Registers the service worker after the engine's first reply, so that the engine is not downloaded twice at once. */
export function registerServiceWorker() {
  const stop = effect(() => {
    if (!engineReady.value) return;
    stop();
    // Plain HTTP and some private windows have no service workers. The page then needs the network.
    navigator.serviceWorker?.register(new URL('service-worker.js', import.meta.url)).catch(() => {});
  });
}
