// The frame of the timeline, which opens on Run, with the run's verdict at the top.

import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { closeRun } from '../../state/current.js';
import { runIsCurrent, seek } from '../../state/replay.js';
import { classes } from '../classes.js';
import { button } from '../controls.js';

/** The phone layout applies below this width, in pixels. */
const DESKTOP_WIDTH = 900;

/**
 * @typedef {object} StripProps
 * @property {{result: {summary: string}}} ran
 * @property {string} [kind]
 * @property {string} verdict
 * @property {boolean} fine Whether the run succeeded.
 * @property {import('preact').ComponentChildren} [children]
 */

function closeStrip() {
  seek(0);
  closeRun();
}

/** @param {StripProps} props */
export function Strip({ ran, kind, verdict, fine, children }) {
  const strip = useRef(/** @type {HTMLElement | null} */ (null));
  // On a phone the timeline opens off screen, or leaves room for only the top of the plan panel.
  useEffect(() => {
    const panel = strip.current?.previousElementSibling;
    if (panel?.scrollTop === 0 && panel.scrollHeight > panel.clientHeight && innerWidth < DESKTOP_WIDTH)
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
