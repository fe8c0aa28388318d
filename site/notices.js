// Messages about the page itself: the engine, storage, a file.

import { h } from 'preact';
import { ReportLink } from './share/report.js';
import { notices, notify } from './state.js';

export function Notices() {
  return h(
    'div',
    { class: 'notices', role: 'alert' },
    Object.entries(notices.value).map(([topic, { text, action }]) =>
      h(
        'div',
        { key: topic, class: 'notice' },
        h('p', null, text),
        action && h('button', { type: 'button', onClick: action.perform }, action.label),
        topic === 'engine' && h(ReportLink, { message: text }),
        h('button', { type: 'button', class: 'quiet', onClick: () => notify(topic, null) }, 'Dismiss'),
      ),
    ),
  );
}
