// Steps through the events from under the figure, on a phone.

import { h } from 'preact';
import { useViews } from './lazy.js';
import { figureShowsEvents } from './state.js';

function Loaded() {
  const views = useViews();
  return views ? h(views.CompactControls, null) : null;
}

export const EventControls = () => (figureShowsEvents.value ? h(Loaded, null) : null);
