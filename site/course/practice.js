// Practice: fresh variants, one after another, without the lessons.

import { Fragment, h } from 'preact';
import { call } from '../engine/engine.js';
import { button } from '../ui/controls.js';
import { linkTo, pagesOf } from './address.js';
import { Heading } from './parts.js';
import { standingOf, tally } from './saved.js';

/** @import { Course, CoursePage } from '../../build/engine.js' */
/** @import { Place } from './address.js' */

const SEEDS = 999_999;
const DRAWS = 10;

/** @param {number} count */
const below = (count) => Math.floor(Math.random() * count);

/** @param {{course: Course}} props */
export function Practice({ course }) {
  const sets = [{ title: 'The whole course', pages: pagesOf(course) }, ...course.units];
  return h(
    Fragment,
    null,
    h(Heading, { text: 'Practice' }),
    h(
      'p',
      null,
      'Exercises with fresh numbers, and no lessons between them. Those you have not solved come first.',
    ),
    h(
      'ul',
      { class: 'course-sets' },
      sets.map(({ title, pages }, i) => {
        const dealt = pages.filter(({ varies }) => varies);
        return (
          dealt.length > 0 &&
          h(
            'li',
            null,
            button(title, () => practise(dealt, i > 0)),
            h('span', { class: 'note' }, tally(dealt)),
          )
        );
      }),
    ),
  );
}

/**
 * Deals the exercise that follows one in practice.
 * @param {Course} course
 * @param {Place} place
 */
export function practiseOn(course, { unit, page, inUnit }) {
  const others = (inUnit ? unit.pages : pagesOf(course)).filter((other) => other.varies && other !== page);
  practise(others.length > 0 ? others : [page], inUnit);
}

/**
 * @param {CoursePage[]} pages
 * @param {boolean} inUnit
 */
function practise(pages, inUnit) {
  const unsolved = pages.filter((page) => standingOf(page) !== 'solved');
  const pool = unsolved.length > 0 ? unsolved : pages;
  go(pool[below(pool.length)], 1 + below(SEEDS), { view: 'practice', inUnit });
}

/**
 * Goes to a variant with other numbers, if a few draws find one.
 * @param {Place} place
 * @param {{scenario: string, prompt: string}} current
 */
export async function dealAnother(place, current) {
  let seed = 0;
  for (let draw = 0; draw < DRAWS; draw++) {
    seed = 1 + below(SEEDS);
    // If dealing fails, the variant's own page says why.
    const dealt = await call('deal', { text: place.page.text, seed }).catch(() => null);
    if (dealt?.scenario !== current.scenario || dealt.prompt !== current.prompt) break;
  }
  go(place.page, seed, place);
}

/**
 * @param {CoursePage} page
 * @param {number} seed
 * @param {Pick<Place, 'view' | 'inUnit'>} way
 */
function go(page, seed, { view, inUnit }) {
  location.hash = linkTo(page.id, seed, view) + (inUnit ? '/unit' : '');
}
