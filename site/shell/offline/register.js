import { effect } from '@preact/signals';
import { checked } from '../../state/current.js';

/** Starts the service worker once the engine has answered, so that the two do not download it side by side. */
export function keepForOffline() {
  const unanswered = checked.peek();
  const stop = effect(() => {
    if (checked.value === unanswered) return;
    stop();
    // Plain HTTP and some private windows have no service workers. The page then needs the network.
    navigator.serviceWorker?.register(new URL('service-worker.js', import.meta.url)).catch(() => {});
  });
}
