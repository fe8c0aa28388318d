// The course's links: #/course is the map, #/course/ID a page and #/course/ID/SEED one variant of
// an exercise. An ID starts with a letter, so #/course/1 can mean the first page of any course.

/** @import { Course, CoursePage, CourseUnit } from '../../build/engine.js' */

/**
 * @typedef {object} Place
 * @property {CourseUnit} unit
 * @property {CoursePage} page
 * @property {CoursePage | undefined} next
 * @property {number} seed
 */

export const MAP = '#/course';

/**
 * @param {string} id
 * @param {number} [seed]
 */
export const linkTo = (id, seed) => (seed ? `${MAP}/${id}/${seed}` : `${MAP}/${id}`);

/**
 * @param {Course} course
 * @param {string} route
 * @returns {Place | 'map' | 'nowhere'}
 */
export function locate(course, route) {
  const match = /^\/course(?:\/([^/]+)(?:\/(\d{1,9}))?)?\/?$/.exec(route);
  if (!match) return 'nowhere';
  const [, name, seed = '0'] = match;
  if (!name) return 'map';
  const all = course.units.flatMap((unit) => unit.pages.map((page) => ({ unit, page })));
  const index = all.findIndex(({ page }, i) => name === page.id || name === `${i + 1}`);
  if (index < 0) return 'nowhere';
  return { ...all[index], next: all[index + 1]?.page, seed: Number(seed) };
}
