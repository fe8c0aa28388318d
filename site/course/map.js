// The course map: every unit and page, with how far the learner is. It locks nothing.

import { Fragment, h } from 'preact';
import { linkTo } from './address.js';
import { Heading, Phrase } from './parts.js';
import { standing } from './progress.js';
import { progress } from './saved.js';

/** @import { Course, CoursePage } from '../../build/engine.js' */

const STANDINGS = { new: '', read: '✓ read', begun: 'begun', seen: 'solution seen', solved: '✓ solved' };

/** @param {{course: Course}} props */
export function CourseMap({ course }) {
  return h(
    Fragment,
    null,
    h(Heading, { text: 'The course' }),
    course.units.map((unit) =>
      h(
        'section',
        { key: unit.id },
        h('h3', null, unit.title),
        h('p', null, h(Phrase, { text: unit.summary })),
        h(
          'ol',
          { class: 'course-pages' },
          unit.pages.map((page) => h(Entry, { key: page.id, page })),
        ),
      ),
    ),
  );
}

/** @param {{page: CoursePage}} props */
function Entry({ page }) {
  const record = progress.get(page.id);
  const state = standing(record);
  const covers = page.covers.map((question) => question.replaceAll('-', ' '));
  return h(
    'li',
    null,
    h(
      'a',
      { href: linkTo(page.id, record.seed) },
      h('span', { class: 'course-title' }, page.title),
      h('span', { class: 'note' }, [page.kind, ...covers].join(' · ')),
      h('span', { class: `course-standing note ${state}` }, STANDINGS[state]),
    ),
  );
}
