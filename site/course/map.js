// The course map, and the list of the reading's questions. They show progress, and lock nothing.

import { Fragment, h } from 'preact';
import { linkTo, pagesOf, questionsOf } from './address.js';
import { Heading, Phrase } from './parts.js';
import { progress, standingOf, tally } from './saved.js';

/** @import { Course, CoursePage } from '../../build/engine.js' */

const STANDINGS = { new: '', read: '✓ read', begun: 'begun', seen: 'solution seen', solved: '✓ solved' };

/** @param {{course: Course}} props */
export function CourseMap({ course }) {
  const pages = pagesOf(course);
  const next = pages.find((page) => !['read', 'solved'].includes(standingOf(page)));
  return h(
    Fragment,
    null,
    h(Heading, { text: 'The course' }),
    h(
      'p',
      { class: 'note' },
      `${tally(pages)}. Open any page, in any order. `,
      next &&
        h('a', { href: resume(next) }, next === pages[0] ? 'Begin at the start.' : 'Go on where you are.'),
    ),
    course.units.map((unit) =>
      h(
        'section',
        { key: unit.id },
        h(
          'div',
          { class: 'course-unit' },
          h('h3', null, unit.title),
          h('span', { class: 'note' }, tally(unit.pages)),
        ),
        h('p', null, h(Phrase, { text: unit.summary })),
        h(
          'ol',
          { class: 'course-pages' },
          unit.pages.map((page) =>
            h(Entry, { page, href: resume(page), note: [page.kind, ...page.covers.map(spoken)].join(' · ') }),
          ),
        ),
      ),
    ),
  );
}

/** @param {CoursePage} page */
const resume = ({ id }) => linkTo(id, progress.get(id).seed);

/** @param {string} question */
const spoken = (question) => question.replaceAll('-', ' ');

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
        h(Entry, { page, href: linkTo(page.id, 0, 'questions'), note: spoken(id) }),
      ),
    ),
  );
}

/**
 * A row of an index.
 * @param {{page: CoursePage, href: string, note: string, title?: import('preact').ComponentChild}} props
 */
export function Entry({ page, href, note, title = page.title }) {
  const state = standingOf(page);
  return h(
    'li',
    null,
    h(
      'a',
      { href },
      h('span', { class: 'course-title' }, title),
      h('span', { class: 'note' }, note),
      h('span', { class: `course-standing note ${state}` }, STANDINGS[state]),
    ),
  );
}
