// The strip that opens on Run, with the run's verdict at its head.

import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { closeRun } from '../../state/current.js';
import { runIsCurrent, seek } from '../../state/replay.js';
import { classes } from '../classes.js';
import { button } from '../controls.js';

/** Under this width, the page has its phone's layout. */
const PHONE = 900;

/**
 * @typedef {object} StripProps
 * @property {{result: {summary: string}}} ran
 * @property {string} [kind]
 * @property {string} verdict
 * @property {boolean} fine
 * @property {import('preact').ComponentChildren} [children]
 */

function closeStrip() {
  seek(0);
  closeRun();
}

/** @param {StripProps} props */
export function Strip({ ran, kind, verdict, fine, children }) {
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  // On a phone the strip opens below the fold, or leaves the plan panel little but its head.
  useEffect(() => {
    const panel = strip.current?.previousElementSibling;
    if (panel?.scrollTop === 0 && panel.scrollHeight > panel.clientHeight && innerWidth < PHONE)
      panel.querySelector('.fig')?.scrollIntoView({ block: 'nearest' });
    strip.current?.scrollIntoView({ block: 'nearest' });
  }, [ran]);
  const outdated = !runIsCurrent.value;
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
      button('Close', closeStrip, { class: 'quiet' }),
    ),
    children,
  );
}
