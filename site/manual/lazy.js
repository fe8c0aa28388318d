import { lazyView } from '../ui/lazy-view.js';

export const LazyManual = lazyView(
  async () => (await import('./manual.js')).Manual,
  'Loading the manual…',
  'The manual could not be loaded.',
);
