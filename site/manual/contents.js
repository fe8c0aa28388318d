// The manual's pages by topic, and the links to the previous and the next one.

import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { activePane } from '../state/panes.js';
import { FIRST_PAGE, linkTo } from './address.js';

/** @typedef {{topics: import('./types.js').Topic[], current: string}} Props */

const OVERVIEW = { name: FIRST_PAGE, label: 'Overview' };

/** @param {Props} props */
export function Contents({ topics, current }) {
  const nav = useRef(/** @type {HTMLElement | null} */ (null));
  // A phone's pane cannot scroll until its tab is chosen.
  useEffect(() => {
    nav.current?.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest' });
  }, [current, activePane.value]);
  /** @param {{name: string, label: string}} page */
  const link = ({ name, label }) =>
    h('a', { href: linkTo(name), 'aria-current': name === current ? 'page' : undefined }, label);
  return h(
    'nav',
    { class: 'manual-contents', 'aria-label': 'Contents', ref: nav },
    link(OVERVIEW),
    topics.map(({ title, pages }) => [
      h('h2', { class: 'label' }, title),
      h(
        'ul',
        null,
        pages.map((page) => h('li', null, link(page))),
      ),
    ]),
  );
}

/** @param {Props} props */
export function PreviousAndNext({ topics, current }) {
  const pages = [OVERVIEW, ...topics.flatMap((topic) => topic.pages)];
  const index = pages.findIndex(({ name }) => name === current);
  /** @type {(page: typeof OVERVIEW | undefined, rel: string, word: string) => import('preact').ComponentChild} */
  const link = (page, rel, word) =>
    page && h('a', { href: linkTo(page.name), rel }, h('span', { class: 'label' }, word), ' ', page.label);
  return h(
    'nav',
    { class: 'manual-turn', 'aria-label': 'Previous and next page' },
    link(pages[index - 1], 'prev', 'Previous'),
    link(pages[index + 1], 'next', 'Next'),
  );
}
