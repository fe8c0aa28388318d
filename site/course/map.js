// The course map, and the list of the chapter's questions. They show progress, but no page is locked.

import { Fragment, h } from 'preact';
import { linkTo, pagesOf, questionsOf } from './address.js';
import { Heading, Phrase } from './parts.js';
import { progress, solvedSummary, statusOf } from './saved.js';

/** @import { Course, CoursePage } from '../../build/engine.js' */

const STATUS_LABELS = {
  new: '',
  read: '✓ read',
  started: 'started',
  seen: 'solution seen',
  solved: '✓ solved',
};

/** @param {{course: Course}} props */
export function CourseMap({ course }) {
  const pages = pagesOf(course);
  const next = pages.find((page) => !['read', 'solved'].includes(statusOf(page)));
  return h(
    Fragment,
    null,
    h(Heading, { text: 'The course' }),
    h(
      'p',
      { class: 'note' },
      `${solvedSummary(pages)}. Open any page, in any order. `,
      next &&
        h('a', { href: resumeLink(next) }, next === pages[0] ? 'Start the course.' : 'Continue the course.'),
    ),
    course.units.map((unit) =>
      h(
        'section',
        { key: unit.id },
        h(
          'div',
          { class: 'course-unit' },
          h('h3', null, unit.title),
          h('span', { class: 'note' }, solvedSummary(unit.pages)),
        ),
        h('p', null, h(Phrase, { text: unit.summary })),
        h(
          'ol',
          { class: 'course-pages' },
          unit.pages.map((page) => h(Entry, { page, href: resumeLink(page), note: describe(page) })),
        ),
      ),
    ),
  );
}

/** @param {CoursePage} page */
const resumeLink = ({ id }) => linkTo(id, progress.get(id).seed);

/** @param {CoursePage} page */
const describe = ({ kind, covers }) => [kind, ...covers].join(' · ').replaceAll('-', ' ');

/** @param {{course: Course}} props */
export function Questions({ course }) {
  const questions = questionsOf(course);
  return h(
    Fragment,
    null,
    h(Heading, { text: 'The chapter’s questions' }),
    h(
      'p',
      null,
      questions.length > 0
        ? 'In the chapter’s order, each with its own numbers.'
        : 'This course covers no questions of a chapter.',
    ),
    h(
      'ol',
      { class: 'course-pages' },
      questions.map(({ id, page }) =>
        h(Entry, { page, href: linkTo(page.id, 0, 'questions'), note: id.replaceAll('-', ' ') }),
      ),
    ),
  );
}

/**
 * A row of an index.
 * @param {{page: CoursePage, href: string, note: string, title?: import('preact').ComponentChild}} props
 */
export function Entry({ page, href, note, title = page.title }) {
  const status = statusOf(page);
  return h(
    'li',
    null,
    h(
      'a',
      { href },
      h('span', { class: 'course-title' }, title),
      h('span', { class: 'note' }, note),
      h('span', { class: `course-status note ${status}` }, STATUS_LABELS[status]),
    ),
  );
}
