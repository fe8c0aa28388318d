// Small pieces that the course's views share.

import MarkdownIt from 'markdown-it';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { button } from '../ui/controls.js';
import { linkToView } from './address.js';

// A course is untrusted input, so its HTML is escaped and its images are not loaded.
const markdown = new MarkdownIt({ html: false, typographer: true }).disable(['image', 'replacements']);

/** @param {{text: string}} props */
export const Prose = ({ text }) =>
  h('div', { class: 'course-prose', dangerouslySetInnerHTML: { __html: markdown.render(text) } });

/** @param {{text: string}} props */
export const Phrase = ({ text }) =>
  h('span', { dangerouslySetInnerHTML: { __html: markdown.renderInline(text) } });

/**
 * A page's title. It takes the focus, because the link that had it has been removed.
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

/** @param {{error?: {message: string}, retry: () => void}} props */
export const Failure = ({ error, retry }) =>
  error && h('p', { role: 'alert' }, `${error.message} `, button('Try again', retry));

/** @param {{name: string, options?: {id: string, text?: string}[], chosen?: string, onChoose: (id: string) => void}} props */
export const Radios = ({ name, options, chosen, onChoose }) =>
  options?.map(({ id, text = id }) =>
    h(
      'label',
      { key: id },
      h('input', { type: 'radio', name, checked: chosen === id, onChange: () => onChoose(id) }),
      h(Phrase, { text }),
    ),
  );
