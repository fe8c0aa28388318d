import { h } from 'preact';
import { lazyView } from '../ui/lazy-view.js';

/** @type {Promise<import('preact').FunctionComponent> | undefined} */
let loading;

/** All pages come in one file, so that turning a page never waits. */
async function load() {
  const [{ ManualScreen }, manual] = await Promise.all([
    import('./manual.js'),
    fetch(new URL(MANUAL_FILE, import.meta.url)).then((response) => response.json()),
  ]);
  return () => h(ManualScreen, { manual });
}

export const LazyManual = lazyView(
  () => (loading ??= load()),
  'Loading the manual…',
  'The manual could not be loaded.',
);
