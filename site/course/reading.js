// The pane with a page's prose and questions. Its buttons are in a bar that neither scrolls nor moves.

import { h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Heading, ViewLinks } from './parts.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Place } from './address.js' */

/** @param {Place} place */
function position({ view, unit, page }) {
  if (view === 'questions') return `The chapter’s ${page.covers.join(', ').replaceAll('-', ' ')}`;
  if (view !== 'map') return unit.title;
  return `${unit.title} · ${unit.pages.indexOf(page) + 1}\u00a0of\u00a0${unit.pages.length}`;
}

/** Whether an element at the end of the prose is out of view. Many systems show no scroll bar to say so. */
function useIsBelowFold() {
  const end = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [below, setBelow] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) =>
      setBelow(!entries[entries.length - 1].isIntersecting),
    );
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, []);
  return { end, below };
}

/** @param {{place: Place, bar?: ComponentChildren, children?: ComponentChildren}} props */
export function Reading({ place, bar, children }) {
  const { end, below } = useIsBelowFold();
  return h(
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
      h('div', { ref: end }),
    ),
    bar &&
      h(
        'div',
        { class: 'course-bar' },
        below && h('span', { class: 'course-more', 'aria-hidden': true }, 'more ↓'),
        h('div', null, bar),
      ),
  );
}
