// The reading pane: one page of the manual, with its outline.

import { h } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { PreviousAndNext } from './contents.js';
import { copyCode } from './copy.js';
import { markHtml } from './highlight.js';
import { NotFound } from './not-found.js';
import { Outline } from './outline.js';
import { useScrollPosition } from './scroll.js';
import { openedMatch } from './search.js';

/** @param {{manual: import('./types.js').Manual, name: string, anchor: string}} props */
export function Reader({ manual, name, anchor }) {
  const scroller = useRef(/** @type {HTMLDivElement | null} */ (null));
  const page = manual.pages.find((candidate) => candidate.name === name);
  const match = openedMatch.value?.page === name ? openedMatch.value.match : null;
  const html = useMemo(() => (page && match ? markHtml(page.html, match) : page?.html), [page, match]);
  useScrollPosition(scroller, name, anchor);
  useTitle(page?.title ?? 'Page not found');

  if (!page) return h('div', { class: 'manual-reader', ref: scroller }, h(NotFound, { name }));
  const isMissing = anchor !== '' && !page.anchors.includes(anchor);
  return h(
    'div',
    { class: 'manual-reader', ref: scroller },
    h(
      'div',
      { class: 'manual-columns', key: name },
      page.sections.length > 1 && h(Outline, { page, scroller }),
      h(
        'div',
        null,
        isMissing && h('p', { class: 'manual-missing' }, `This page has no section “${anchor}”.`),
        h('article', { class: 'manual-prose', onClick: copyCode, dangerouslySetInnerHTML: { __html: html } }),
        h(PreviousAndNext, { topics: manual.contents, current: name }),
      ),
    ),
  );
}

/** Names the tab, the history entry and a bookmark after the page. @param {string} title */
function useTitle(title) {
  useEffect(() => {
    const before = document.title;
    document.title = `${title} · Biplane`;
    return () => {
      document.title = before;
    };
  }, [title]);
}
