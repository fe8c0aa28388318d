// The timeline's view of single events. It shows the latest run.

import { lazyView } from '../../ui/lazy-view.js';
import { loadViews } from './lazy.js';

/** @type {import('preact').FunctionComponent<{run?: import('../state.js').DagRun}>} */
export const EventsView = lazyView(
  async () => (await loadViews()).EventsPanel,
  'Loading the events…',
  'The Events view did not load.',
);
