// Messages about the page itself: the engine, storage, a file.

import { h } from 'preact';
import { ReportLink } from '../share/report.js';
import { notices, notify } from '../state/notices.js';
import { button } from '../ui/controls.js';

export function Notices() {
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
