// The sections of the open page. A wide pane lists them beside the text, and a narrow one folds them above it.

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { linkTo } from './address.js';
import { findAnchor } from './scroll.js';

/** A section is being read once its heading is this close to the top of the pane, in pixels. */
const READING_LINE = 96;
const TITLE = 'On this page';

/** @param {{page: import('./types.js').ManualPage, scroller: {current: HTMLElement | null}}} props */
export function Outline({ page, scroller }) {
  const [current, setCurrent] = useState('');
  useEffect(() => {
    const pane = scroller.current;
    if (!pane) return;
    const update = () => setCurrent(sectionInView(pane, page.sections));
    update();
    pane.addEventListener('scroll', update);
    return () => pane.removeEventListener('scroll', update);
  }, [page]);

  const list = () =>
    h(
      'ul',
      null,
      page.sections.map(({ anchor, text, level }) => {
        const attributes = {
          href: linkTo(page.name, anchor),
          'aria-current': anchor === current || undefined,
        };
        return h('li', { 'data-level': level }, h('a', attributes, text));
      }),
    );
  return h(
    'nav',
    { class: 'manual-outline', 'aria-label': TITLE },
    h('div', null, h('p', { class: 'label' }, TITLE), list()),
    h('details', null, h('summary', { class: 'label' }, TITLE), list()),
  );
}

/** @type {(pane: HTMLElement, sections: {anchor: string}[]) => string} */
function sectionInView(pane, sections) {
  const { top, bottom } = pane.getBoundingClientRect();
  /** @type {(anchor: string) => number} */
  const topOf = (anchor) => findAnchor(pane, anchor)?.getBoundingClientRect().top ?? Infinity;
  // The last sections cannot scroll to the top, so one that a link led to counts while it is in view.
  const target = pane.querySelector('.is-target')?.getAttribute('data-anchor');
  const linked = sections.find(({ anchor }) => anchor === target)?.anchor;
  const isAtEnd = pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
  if (linked && isAtEnd && topOf(linked) >= top && topOf(linked) < bottom) return linked;
  return sections.findLast(({ anchor }) => topOf(anchor) < top + READING_LINE)?.anchor ?? '';
}
