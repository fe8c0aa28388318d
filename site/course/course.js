// The course's panel. It shows what the route names: the map, a lesson or an exercise.

import { Fragment, h } from 'preact';
import { useEffect } from 'preact/hooks';
import { openSheet, route } from '../state.js';
import { locate, MAP } from './address.js';
import { Exercise } from './exercise.js';
import { Lesson } from './lesson.js';
import { useLoaded } from './loaded.js';
import { CourseMap } from './map.js';
import { Failure, Heading } from './parts.js';

/** @import { Course } from '../../build/engine.js' */

/** @returns {Promise<Course>} */
async function fetchCourse() {
  const response = await fetch(new URL('course.json', import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.json();
}

export function CoursePanel() {
  const { value: course, error, retry } = useLoaded(fetchCourse, []);
  return h(
    'div',
    { class: 'course' },
    error && h(Failure, { text: `The course could not be loaded: ${error.message}.`, retry }),
    course && h(Opened, { course }),
  );
}

/** @param {{course: Course}} props */
function Opened({ course }) {
  const place = locate(course, route.value);
  const onPage = typeof place === 'object';
  // A page lays its scenario over the draft. Beside the map, the draft shows again.
  useEffect(() => {
    if (!onPage && route.peek().startsWith('/course')) openSheet(null);
  }, [onPage]);

  if (place === 'map') return h(CourseMap, { course });
  if (place === 'nowhere') {
    return h(
      Fragment,
      null,
      h(Heading, { text: 'No such page' }),
      h('p', null, 'The course has nothing at this link. ', h('a', { href: MAP }, 'See the course map.')),
    );
  }
  return h(
    Fragment,
    null,
    h(
      'nav',
      { class: 'course-trail note', 'aria-label': 'Place in the course' },
      h('a', { href: MAP }, 'Course'),
      h(
        'span',
        null,
        `${place.unit.title} · ${place.unit.pages.indexOf(place.page) + 1} of ${place.unit.pages.length}`,
      ),
    ),
    place.page.kind === 'lesson'
      ? h(Lesson, { key: place.page.id, place })
      : h(Exercise, { key: `${place.page.id}/${place.seed}`, course, place }),
  );
}
