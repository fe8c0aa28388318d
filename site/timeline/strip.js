// The strip that opens on Run, with the run's verdict at its head.

import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { classes } from '../figure/draw/marks.js';

/** Under this width, the page has its phone's layout. */
const PHONE = 900;

/**
 * @typedef {object} StripProps
 * @property {{result: {summary: string}}} ran
 * @property {string} [kind]
 * @property {string} verdict
 * @property {boolean} fine
 * @property {boolean} outdated
 * @property {() => void} onClose
 * @property {import('preact').ComponentChildren} [children]
 */

/** @param {StripProps} props */
export function Strip({ ran, kind, verdict, fine, outdated, onClose, children }) {
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  // On a phone the strip opens below the fold, or leaves the plate little but its head.
  useEffect(() => {
    const plate = strip.current?.previousElementSibling;
    if (plate?.scrollTop === 0 && plate.scrollHeight > plate.clientHeight && innerWidth < PHONE)
      plate.querySelector('.fig')?.scrollIntoView({ block: 'nearest' });
    strip.current?.scrollIntoView({ block: 'nearest' });
  }, [ran]);
  const tone = fine && !outdated ? 'pass' : 'error';
  return h(
    'section',
    { class: classes('timeline', kind), 'aria-label': 'Run', 'data-stale': outdated, ref: strip },
    h(
      'div',
      { class: 'timeline-head' },
      h(
        'p',
        { role: 'status' },
        h('strong', { class: `label ${tone}` }, outdated ? 'Out of date' : verdict),
        ' ',
        ran.result.summary,
      ),
      h('button', { type: 'button', class: 'quiet', onClick: onClose }, 'Close'),
    ),
    children,
  );
}
