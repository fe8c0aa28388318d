// The pane with a page's prose and questions. Its buttons are in a bar that neither scrolls nor moves.

import { h } from 'preact';
import { Heading, ViewLinks } from './parts.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Place } from './address.js' */

/** @param {Place} place */
function position({ view, unit, page }) {
  if (view === 'questions') return `The chapter’s ${page.covers.join(', ').replaceAll('-', ' ')}`;
  if (view !== 'map') return unit.title;
  return `${unit.title} · ${unit.pages.indexOf(page) + 1}\u00a0of\u00a0${unit.pages.length}`;
}

/** @param {{place: Place, bar?: ComponentChildren, children?: ComponentChildren}} props */
export const Reading = ({ place, bar, children }) =>
  h(
    'section',
    { class: 'course course-reading', 'aria-label': 'Course' },
    h(
      'div',
      { class: 'course-scroll' },
      h(
        'article',
        null,
        h(ViewLinks, { current: place.view, inside: true }),
        h('p', { class: 'course-position note' }, position(place)),
        h(Heading, { text: place.page.title }),
        children,
      ),
    ),
    bar && h('div', { class: 'course-bar' }, h('div', null, bar)),
  );
