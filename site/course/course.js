// The course's panel. It shows what the route names: one of the indexes, or a page.

import { Fragment, h } from 'preact';
import { useEffect } from 'preact/hooks';
import { openDocument } from '../state/documents.js';
import { showPane } from '../state/panes.js';
import { isCourseRoute, route } from '../state/routes.js';
import { Workspace } from '../ui/panes/workspace.js';
import { useLoaded } from '../ui/use-loaded.js';
import { detailsColumn, figurePane, runPane, textPane } from '../workspace/panes.js';
import { linkToView, locate, MAP } from './address.js';
import { Exercise } from './exercise.js';
import { Lesson } from './lesson.js';
import { CourseMap, Questions } from './map.js';
import { Failure, Heading } from './parts.js';
import { Practice } from './practice.js';
import { ProgressPage } from './progress-page.js';
import { Symptom, Symptoms } from './symptoms.js';

/** @import { Course } from '../../build/engine.js' */
/** @import { Place, View } from './address.js' */

/** @type {Record<View, {label: string, index: import('preact').FunctionComponent<{course: Course}>}>} */
const VIEWS = {
  map: { label: 'Map', index: CourseMap },
  questions: { label: 'Questions', index: Questions },
  symptoms: { label: 'Symptoms', index: Symptoms },
  practice: { label: 'Practice', index: Practice },
  progress: { label: 'Progress', index: ProgressPage },
};

/** @returns {Promise<Course>} */
async function fetchCourse() {
  // The service worker uses `release` to serve the course that matches this page.
  const { release } = document.documentElement.dataset;
  const response = await fetch(new URL(`course.json?release=${release}`, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

export const CoursePanel = () =>
  h(Workspace, {
    name: 'course',
    columns: [
      {
        size: 34,
        min: 320,
        panes: [
          {
            id: 'reading',
            label: 'Lesson',
            content: h('section', { class: 'lesson page', 'aria-label': 'Lesson' }, h(Reading, null)),
          },
          { ...textPane(), size: 40 },
        ],
      },
      { min: 320, panes: [figurePane(), runPane()] },
      detailsColumn(),
    ],
  });

function Reading() {
  const { value: course, error, retry } = useLoaded(fetchCourse, []);
  return h(
    'div',
    { class: 'course' },
    error && h(Failure, { error: { message: `The course could not be loaded: ${error.message}.` }, retry }),
    course && h(Content, { course }),
  );
}

/** @param {{course: Course}} props */
function Content({ course }) {
  const place = locate(course, route.value);
  const onPage = typeof place === 'object';
  // A page opens its scenario in the editor. An index has none, so the editor goes back to the draft.
  useEffect(() => {
    if (!onPage && isCourseRoute(route.peek())) openDocument(null);
  }, [onPage]);
  useEffect(() => {
    showPane('reading'); // A phone may be showing another panel.
  }, [route.value]);

  if (onPage) {
    const { view, page, seed } = place;
    const Page = view === 'symptoms' ? Symptom : page.kind === 'lesson' ? Lesson : Exercise;
    return h(Fragment, null, h(Breadcrumb, { place }), h(Page, { key: `${page.id}/${seed}`, course, place }));
  }
  if (place === 'not-found') {
    return h(
      Fragment,
      null,
      h(Heading, { text: 'No such page' }),
      h('p', null, 'The course has nothing at this link. ', h('a', { href: MAP }, 'See the course map.')),
    );
  }
  return h(Fragment, null, h(Indexes, { current: place }), h(VIEWS[place].index, { course }));
}

/** @param {{current: View}} props */
const Indexes = ({ current }) =>
  h(
    'nav',
    { class: 'course-indexes', 'aria-label': 'Course views' },
    /** @type {View[]} */ (Object.keys(VIEWS)).map((view) =>
      h(
        'a',
        { href: linkToView(view), 'aria-current': view === current ? 'page' : undefined },
        VIEWS[view].label,
      ),
    ),
  );

/** @param {{place: Place}} props */
function Breadcrumb({ place: { view, unit, page } }) {
  const position = `${unit.title} · ${unit.pages.indexOf(page) + 1}\u00a0of\u00a0${unit.pages.length}`;
  const questions = page.covers.join(', ').replaceAll('-', ' ');
  return h(
    'nav',
    { class: 'course-breadcrumb note', 'aria-label': 'Breadcrumb' },
    h('a', { href: linkToView(view) }, view === 'map' ? 'Course' : VIEWS[view].label),
    h('span', null, view === 'map' ? position : view === 'questions' ? questions : unit.title),
  );
}
