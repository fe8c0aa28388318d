// The list of the chapter's questions.

import { h } from 'preact';
import { linkToManual } from '../state/routes.js';
import { linkTo, questionsOf } from './address.js';
import { Entry } from './entry.js';
import { Heading } from './parts.js';

/** @param {{course: import('../../build/engine.js').Course}} props */
export function Questions({ course }) {
  const questions = questionsOf(course);
  return [
    h(Heading, { text: 'The chapter’s questions' }),
    h(
      'p',
      { class: 'course-lead' },
      questions.length > 0
        ? [
            'In the chapter’s order, each with its own numbers. The manual lists ',
            h('a', { href: linkToManual('differences') }, 'where the chapter and Tez differ'),
            '.',
          ]
        : 'This course covers no questions of a chapter.',
    ),
    h(
      'ol',
      { class: 'course-pages is-wide' },
      questions.map(({ id, page }) =>
        h(Entry, {
          page,
          href: linkTo(page.id, 0, 'questions'),
          tag: id.replaceAll('-', ' '),
          note: course.units.find(({ pages }) => pages.includes(page))?.title,
        }),
      ),
    ),
  ];
}
