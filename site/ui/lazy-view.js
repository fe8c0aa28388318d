import { h } from 'preact';
import { button } from './controls.js';
import { useLoaded } from './use-loaded.js';

/**
 * A view whose code is fetched when it is first shown, so that the first screen does not wait for it.
 * @param {() => Promise<import('preact').FunctionComponent>} load
 * @param {string} loading
 * @param {string} failure
 */
export const lazyView = (load, loading, failure) => () => {
  const { value: view, error } = useLoaded(load, []);
  if (view) return h(view, null);
  if (!error) return h('p', { class: 'page note' }, loading);
  // A browser remembers a failed import, so only a reload tries it again.
  const reload = button('Reload', () => location.reload());
  return h('p', { class: 'page', role: 'alert' }, `${failure} `, reload);
};
