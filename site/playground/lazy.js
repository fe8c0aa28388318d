import { lazyView } from '../ui/lazy-view.js';

export const LazyGallery = lazyView(
  async () => (await import('./gallery.js')).Gallery,
  'Loading the examples…',
  'The examples could not be loaded.',
);
