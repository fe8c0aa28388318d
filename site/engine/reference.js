// The engine's reference of keys and settings, fetched when it is first needed.

import { signal } from '@preact/signals';

/** @import { Reference } from '../../build/engine.js' */

export const reference = signal(/** @type {Reference | null} */ (null));

/** @type {Promise<Reference | null> | null} */
let loading = null;

/** The page works without the reference, so a failed fetch is silent, and the next call tries again. */
export function loadReference() {
  loading ??= fetch(new URL(REFERENCE_FILE, import.meta.url))
    .then((response) => response.json())
    .then((loaded) => {
      reference.value = loaded;
      return loaded;
    })
    .catch(() => {
      loading = null;
      return null;
    });
  return loading;
}
