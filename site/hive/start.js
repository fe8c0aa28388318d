// The screen before there is a job: the paste box, and how to get each kind of text.

import { h } from 'preact';
import { Status } from './parts.js';
import { PasteBox } from './paste-box.js';
import { PasteList, Removals, SavedJobs } from './paste-list.js';
import { importing, pastes } from './pastes.js';
import { Sources } from './sources.js';

export function Start() {
  const status = h(Status, { query: importing, busyText: 'Reading…' });
  // After a reload, the stored pastes are on their way to the report, and the paste box would only flash.
  if (pastes.value.length > 0 && !importing.answered.value && !importing.failure.value)
    return h('section', { class: 'page job', 'aria-label': 'Your job' }, status);
  return h(
    'section',
    { class: 'page job job-start', 'aria-label': 'Your job' },
    h(
      'div',
      { class: 'job-start-main' },
      h('h2', null, 'Why did your query get so many tasks?'),
      h(
        'p',
        null,
        'Paste what Hive and Tez printed. Biplane explains each vertex’s task count, and finds the settings that change it.',
      ),
      status,
      h(PasteList, null),
      h(PasteBox, { isFirst: true }),
      h(
        'p',
        { class: 'job-promise' },
        h('strong', null, 'Nothing is uploaded.'),
        ' Your text is read by this page, and stays in this tab until you close it.',
      ),
      h(Removals, null),
      h(SavedJobs, null),
    ),
    h(
      'div',
      { class: 'job-start-sources' },
      h('h3', { class: 'label' }, 'What to paste: any one is enough to start'),
      h(Sources, null),
    ),
  );
}
