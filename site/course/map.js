// The course map: every unit and page with its progress, and a search. No page is locked.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { linkToManual } from '../state/routes.js';
import { button, valueIn } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { linkTo, pagesOf } from './address.js';
import { Entry, formatMinutes } from './entry.js';
import { Heading, Phrase } from './parts.js';
import { Reminder } from './reminder.js';
import { progress, solvedSummary, statusOf, visits } from './saved.js';
import { search } from './search.js';

/** @import { Course, CoursePage, CourseUnit } from '../../build/engine.js' */

/** The reminder to export is shown once this many exercises have unexported work. */
const MIN_TO_REMIND = 3;

/** Back from a search result returns to the results. */
let lastQuery = '';

/** @param {CoursePage} page */
const isDone = (page) => ['read', 'solved'].includes(statusOf(page));

/** @param {CoursePage} page */
const resumeLink = ({ id }) => linkTo(id, progress.get(id).seed);

/** The first unfinished page from the last one opened, or else from the start. @param {CoursePage[]} pages */
function nextPage(pages) {
  const last = pages.findIndex(({ id }) => id === visits.lastPage());
  return [...pages.slice(Math.max(0, last)), ...pages].find((page) => !isDone(page));
}

/** @param {{course: Course}} props */
export function CourseMap({ course }) {
  const [query, setQuery] = useState(lastQuery);
  const pages = pagesOf(course);
  const next = nextPage(pages);
  const hits = query.trim() ? search(pages, query) : null;

  /** @param {Event} event */
  function onInput(event) {
    lastQuery = valueIn(event);
    setQuery(lastQuery);
  }

  return [
    h(
      'div',
      { class: 'course-map-head' },
      h(
        'div',
        null,
        h(Heading, { text: 'The course' }),
        h(
          'p',
          { class: 'note' },
          `${solvedSummary(pages)}. Open any page, in any order. `,
          pages.some(({ minutes }) => minutes) && 'Times are estimates.',
        ),
      ),
      next &&
        h(
          'a',
          { class: 'button primary', href: resumeLink(next) },
          `${pages.every((page) => statusOf(page) === 'new') ? 'Start' : 'Continue'}: ${next.title}`,
        ),
      h('input', {
        type: 'search',
        'aria-label': 'Search the course',
        placeholder: 'Search the course',
        value: query,
        onInput,
      }),
    ),
    !hits && h(Reminder, { course, min: MIN_TO_REMIND }),
    h('p', { class: 'note', role: 'status' }, hits && `${counted(hits.length, 'page')} found.`),
    hits
      ? h(Results, { course, hits })
      : course.units.map((unit, i) => h(Unit, { key: unit.id, unit, number: i + 1, next })),
    !hits &&
      pages.some(({ covers }) => covers.length > 0) &&
      h(
        'p',
        { class: 'course-map-foot note' },
        h('a', { href: linkToManual('differences') }, 'Where the chapter and Tez differ'),
      ),
  ];
}

/** @param {{unit: CourseUnit, number: number, next: CoursePage | undefined}} props */
function Unit({ unit, number, next }) {
  const { title, summary, pages, minutes } = unit;
  // A phone lists the pages of the current unit only, until asked for others.
  const [open, setOpen] = useState(pages.some((page) => page === next));
  return h(
    'section',
    { class: 'course-unit', 'data-open': open },
    h(
      'div',
      null,
      h('h3', null, h('span', null, number), ' ', title),
      h('p', null, h(Phrase, { text: summary })),
      h('p', { class: 'note' }, [formatMinutes(minutes), solvedSummary(pages)].filter(Boolean).join(' · ')),
      h(
        'p',
        { class: 'course-meter', 'aria-hidden': true },
        pages.map((page) => h('span', { 'data-done': isDone(page) })),
      ),
      button(counted(pages.length, 'page'), () => setOpen(!open), {
        class: 'quiet course-unit-toggle',
        'aria-expanded': open,
        'aria-label': `${counted(pages.length, 'page')} of ${title}`,
      }),
    ),
    h(
      'ol',
      { class: 'course-pages' },
      pages.map((page) => h(Entry, { page, href: resumeLink(page), tag: page.kind })),
    ),
  );
}

/** @param {{course: Course, hits: import('./search.js').Hit[]}} props */
const Results = ({ course, hits }) =>
  h(
    'ol',
    { class: 'course-pages is-wide is-ranked' },
    hits.map(({ page, before, match, after }) =>
      h(Entry, {
        key: page.id,
        page,
        href: resumeLink(page),
        tag: `unit\u00a0${course.units.findIndex(({ pages }) => pages.includes(page)) + 1} ${page.kind}`,
        note: [before, match && h('mark', null, match), after],
      }),
    ),
  );
