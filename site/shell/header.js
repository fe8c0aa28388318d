// The header, with the site's navigation.

import { h } from 'preact';
import { Share } from '../share/dialog.js';
import { JOB, MANUAL } from '../state/routes.js';

/** @import { Screen } from '../state/routes.js' */

/** @type {{href: string, label: string, screens: Screen[]}[]} */
const LINKS = [
  { href: '#/', label: 'Playground', screens: ['playground', 'examples'] },
  { href: '#/course', label: 'Course', screens: ['course'] },
  { href: JOB, label: 'Your job', screens: ['job'] },
  { href: MANUAL, label: 'Manual', screens: ['manual'] },
];

/** @param {{screen: Screen}} props */
export const Header = ({ screen }) =>
  h(
    'header',
    { class: 'header' },
    h('h1', null, 'Biplane'),
    h('p', null, 'What a dataflow DAG really turns into'),
    h(
      'nav',
      { 'aria-label': 'Site' },
      LINKS.map(({ href, label, screens }) =>
        h('a', { href, 'aria-current': screens.includes(screen) ? 'page' : undefined }, label),
      ),
    ),
    h(Share, null),
  );
