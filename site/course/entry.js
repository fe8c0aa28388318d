// A row of an index: a link to a page, with the learner's progress on it.

import { h } from 'preact';
import { statusOf } from './saved.js';

/** @import { ComponentChildren } from 'preact' */

const STATUS_LABELS = {
  new: '',
  read: '✓ read',
  started: 'started',
  seen: 'solution seen',
  solved: '✓ solved',
};

/**
 * @typedef {object} EntryProps
 * @property {import('../../build/engine.js').CoursePage} page
 * @property {string} href
 * @property {string} tag Goes before the title, in a column of its own.
 * @property {ComponentChildren} [title]
 * @property {ComponentChildren} [note] Goes under the title.
 */

/** @param {EntryProps} props */
export function Entry({ page, href, tag, note, title = page.title }) {
  const status = statusOf(page);
  return h(
    'li',
    null,
    h(
      'a',
      { href, 'data-kind': page.kind },
      h('span', { class: 'course-tag note' }, tag),
      h('span', { class: 'course-title' }, title),
      h(
        'span',
        { class: `course-status note ${status}` },
        STATUS_LABELS[status] || formatMinutes(page.minutes),
      ),
      note && h('span', { class: 'course-entry-note note' }, note),
    ),
  );
}

/** A course.json from an earlier release has no estimates. @param {number} [minutes] */
export const formatMinutes = (minutes) => (minutes ? `≈\u00a0${minutes}\u00a0min` : '');
