import { signal } from '@preact/signals';

/** The part whose declaration was last typed in, for the figure to pan to. Each edit sets a new object. */
export const typedIn = signal(/** @type {import('./target.js').Target | null} */ (null));
