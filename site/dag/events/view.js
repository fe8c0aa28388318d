// The timeline's view of single events. It shows the latest run.

import { h } from 'preact';
import { lazyView } from '../../ui/lazy-view.js';
import { loadViews, useViews } from './lazy.js';

export const EventsView = lazyView(
  async () => (await loadViews()).EventsPanel,
  'Loading the events…',
  'The Events view did not load.',
);

export function EventsTransport() {
  const views = useViews();
  return views ? h(views.EventsTransport, null) : null;
}
