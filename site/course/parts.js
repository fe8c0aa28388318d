// Small pieces that the course's views share.

import MarkdownIt from 'markdown-it';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { button } from '../ui/controls.js';
import { linkToView } from './address.js';

// A course may be anybody's: its HTML stays text, and it loads no image from elsewhere.
const markdown = new MarkdownIt({ html: false, typographer: true }).disable(['image', 'replacements']);

/** @param {{text: string}} props */
export const Prose = ({ text }) =>
  h('div', { class: 'course-prose', dangerouslySetInnerHTML: { __html: markdown.render(text) } });

/** @param {{text: string}} props */
export const Phrase = ({ text }) =>
  h('span', { dangerouslySetInnerHTML: { __html: markdown.renderInline(text) } });

/**
 * A page's title. It takes the focus, since the link that led here is gone.
 * @param {{text: string}} props
 */
export function Heading({ text }) {
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    heading.current?.closest('.course')?.firstElementChild?.scrollIntoView({ block: 'nearest' });
  }, []);
  return h('h2', { ref: heading, tabIndex: -1 }, text);
}

/** @param {{place: import('./address.js').Place, primary: boolean}} props */
export const Next = ({ place: { next, view }, primary }) =>
  h(
    'a',
    { class: primary ? 'button primary' : 'button', href: next ?? linkToView(view) },
    next ? 'Next' : 'Finish',
  );

/** @param {{text: string, retry: () => void}} props */
export const Failure = ({ text, retry }) => h('p', { role: 'alert' }, `${text} `, button('Try again', retry));
