// What an address that names no page shows: the places that a search for its words finds.

import { h } from 'preact';
import { MANUAL } from '../state/routes.js';
import { useLoaded } from '../ui/use-loaded.js';
import { linkTo } from './address.js';
import { loadSearch } from './search.js';

const MAX_SUGGESTIONS = 5;

/** @param {{name: string}} props */
export function NotFound({ name }) {
  const { value: search } = useLoaded(loadSearch, []);
  const found = search?.(name).results.slice(0, MAX_SUGGESTIONS) ?? [];
  return h(
    'div',
    { class: 'manual-columns' },
    h(
      'article',
      { class: 'manual-prose' },
      h('h2', null, 'Page not found'),
      h('p', null, `The manual has no page “${name}”. `, h('a', { href: MANUAL }, 'See all its pages'), '.'),
      found.length > 0 && h('p', null, 'You may be looking for one of these:'),
      found.length > 0 &&
        h(
          'ul',
          null,
          found.map(({ entry: { page, anchor, title, path } }) =>
            h('li', null, h('a', { href: linkTo(page, anchor) }, title), path && `, in ${path}`),
          ),
        ),
    ),
  );
}
