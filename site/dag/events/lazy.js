// The code that shows events is fetched when they are first watched.

import { useLoaded } from '../../ui/use-loaded.js';

export const loadViews = () => import('./views.js');

/** The views, once they have loaded. The Events view reports a failure to load. */
export const useViews = () => useLoaded(loadViews, []).value;
