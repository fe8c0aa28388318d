// The report's sections, and jumps between them. The URL's fragment is the route, so a link cannot do it.

import { h } from 'preact';

/** Scrolls to an element of the report, and gives it the focus. @param {string} id */
export function jumpTo(id) {
  const element = document.getElementById(id);
  element?.scrollIntoView({ block: 'start' });
  element?.focus({ preventScroll: true });
}

/**
 * @typedef {object} ReportSectionProps
 * @property {string} id
 * @property {string} title
 * @property {import('preact').ComponentChildren} [tools] Shown at the end of the heading's line.
 * @property {import('preact').ComponentChildren} [children]
 */

/** @param {ReportSectionProps} props */
export const ReportSection = ({ id, title, tools, children }) =>
  h(
    'section',
    { id, class: 'job-report-section', 'aria-label': title, tabIndex: -1 },
    h('div', { class: 'job-heading' }, h('h2', null, title), tools),
    children,
  );
