// Messages about the page itself: the engine, storage, a file.

import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { ReportLink } from '../share/report.js';
import { notices, notify } from '../state/notices.js';
import { button } from '../ui/controls.js';

/** Notices that report something done on one screen, and would only cover the next. */
const SCREEN_TOPICS = ['copy', 'edit', 'output'];

/** @param {{screen: import('../state/routes.js').Screen}} props */
export function Notices({ screen }) {
  useEffect(
    () => () => {
      for (const topic of SCREEN_TOPICS) notify(topic, null);
    },
    [screen],
  );
  return h(
    'div',
    { class: 'notices', role: 'alert' },
    Object.entries(notices.value).map(([topic, { text, action }]) =>
      h(
        'div',
        { key: topic, class: 'notice' },
        h('p', null, text),
        action && button(action.label, action.perform),
        topic === 'engine' && h(ReportLink, { message: text }),
        button('Dismiss', () => notify(topic, null), { class: 'quiet' }),
      ),
    ),
  );
}
