// Guards progress against a browser that clears storage, as Safari does after seven days without a visit.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { download } from '../state/download.js';
import { button } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { pagesOf } from './address.js';
import { progress, statusOf, visits } from './saved.js';

/** @import { Course } from '../../build/engine.js' */

/** Whether the browser had promised to keep this site's storage when the course loaded. Plain HTTP has no such API. */
export const persisted = signal(false);

navigator.storage?.persisted?.().then(
  (granted) => {
    persisted.value = granted;
  },
  () => {}, // Storage is blocked, which saving progress reports.
);

/** The status of each exercise that has work, by id. @param {Course} course */
const workOn = (course) =>
  Object.fromEntries(
    pagesOf(course)
      .map((page) => [page.id, statusOf(page)])
      .filter(([, status]) => status !== 'new' && status !== 'read'),
  );

/** @type {(course: Course, name: string) => void} */
export function exportProgress(course, name) {
  download('biplane-progress.json', progress.export(name));
  visits.markExported(workOn(course), Date.now());
}

/** @param {{course: Course, min: number}} props It is shown once `min` exercises have unexported work. */
export function Reminder({ course, min }) {
  const unexported = visits.countToRemind(workOn(course), Date.now());
  if (unexported < min || persisted.value) return null;
  return h(
    'div',
    { class: 'course-reminder note', role: 'note' },
    h(
      'p',
      null,
      `Your work on ${counted(unexported, 'exercise')} is saved only in this browser, which may clear it. `,
      'Safari does after seven days without a visit.',
    ),
    button('Export a copy', () => exportProgress(course, '')),
    button('Not now', () => visits.pauseReminder(Date.now()), { class: 'quiet' }),
  );
}
