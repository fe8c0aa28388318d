// One variant of an exercise. The engine deals it and grades it; this view holds only the answers.

import { Fragment, h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call } from '../engine/engine.js';
import { setText } from '../state/documents.js';
import { button } from '../ui/controls.js';
import { useLoaded } from '../ui/use-loaded.js';
import { linkTo, pagesOf } from './address.js';
import { Announcement, Debrief, Hints } from './feedback.js';
import { Question } from './fields.js';
import { useGrading } from './grading.js';
import { Failure, Heading, Next, Prose } from './parts.js';
import { dealAnother, practiseOn } from './practice.js';
import { RUNGS } from './progress.js';
import { progress } from './saved.js';
import { useScenario } from './scenario.js';

/** @import { Course, CoursePage, ExerciseSheet } from '../../build/engine.js' */
/** @import { Place } from './address.js' */
/** @import { Attempt } from './progress.js' */

/** @param {{course: Course, place: Place}} props */
export function Exercise({ course, place }) {
  const { page, seed } = place;
  const [attempt, setAttempt] = useState(() => progress.attempt(page.id, seed));
  const hints = attempt.pass ? RUNGS : attempt.hints;
  const {
    value: sheet,
    error,
    retry,
  } = useLoaded(() => call('deal', { text: page.text, seed, hints }), [hints]);
  /** @param {(attempt: Attempt) => Partial<Attempt>} change */
  const update = (change) => setAttempt(progress.update(page.id, seed, change));
  return h(
    'article',
    null,
    h(Heading, { text: page.title }),
    error && h(Failure, { text: error.message, retry }),
    place.view !== 'practice' && h(Lessons, { course, page }),
    sheet && h(Worksheet, { course, place, sheet, attempt, update }),
  );
}

/**
 * @typedef {object} WorksheetProps
 * @property {Course} course
 * @property {Place} place
 * @property {ExerciseSheet} sheet
 * @property {Attempt} attempt
 * @property {(change: (attempt: Attempt) => Partial<Attempt>) => void} update
 */

/** @param {WorksheetProps} props */
function Worksheet({ course, place, sheet, attempt, update }) {
  const { page, seed } = place;
  const practising = place.view === 'practice';
  const { answers, verdict, checks, check, conditionsOf, error, retry } = useGrading(
    place,
    sheet,
    attempt,
    update,
  );
  const passed = Boolean(attempt.pass);
  const changed = useScenario(`course/${page.id}/${seed}`, sheet, attempt, update);

  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const feedback = useRef(/** @type {HTMLDivElement | null} */ (null));
  useReveal(checks, () => form.current?.querySelector('li:has([aria-invalid=true])') ?? feedback.current);
  useReveal(sheet.hints.length, () =>
    passed ? null : feedback.current?.querySelector('details:last-child'),
  );

  return h(
    Fragment,
    null,
    h(Prose, { text: sheet.prompt }),
    changed &&
      !passed &&
      h(
        'p',
        { class: 'course-aside note' },
        'You have changed the text. The questions are about the one that was given. ',
        button('Restore it', () => setText(sheet.scenario)),
      ),
    h(
      'form',
      { id: 'course-answers', ref: form, onSubmit: check },
      h(
        'ol',
        { class: 'course-questions' },
        sheet.fields.map((field) =>
          h(Question, {
            key: field.id,
            field,
            answer: answers[field.id],
            onAnswer: (answer) => update((now) => ({ answers: { ...now.answers, [field.id]: answer } })),
            conditions: conditionsOf(field.id),
          }),
        ),
      ),
    ),
    h(
      'div',
      { ref: feedback },
      error && h(Failure, { text: error.message, retry }),
      verdict?.passed && h(Debrief, { verdict: practising ? { ...verdict, debrief: '' } : verdict }),
      h(Hints, { hints: sheet.hints, folded: passed }),
    ),
    h(
      'div',
      { class: 'course-bar' },
      h(Announcement, { verdict, fields: sheet.fields, seen: attempt.pass?.hints === RUNGS, checks }),
      h(
        'div',
        { class: 'course-actions' },
        h('button', { type: 'submit', form: 'course-answers', class: passed ? '' : 'primary' }, 'Check'),
        !passed &&
          attempt.hints < RUNGS &&
          button(attempt.hints < RUNGS - 1 ? 'Hint' : 'Solution', () =>
            update(({ hints }) => ({ hints: Math.min(RUNGS, hints + 1) })),
          ),
        sheet.varies && button('New numbers', () => dealAnother(place, sheet)),
        practising
          ? button('Next', () => practiseOn(course, place), { class: passed ? 'primary' : undefined })
          : h(Next, { place, primary: passed }),
      ),
    ),
  );
}

/**
 * Scrolls to what is new when a count has changed.
 * @param {number} count
 * @param {() => Element | null | undefined} find
 */
function useReveal(count, find) {
  const first = useRef(count);
  useEffect(() => {
    if (count !== first.current) find()?.scrollIntoView({ block: 'nearest' });
  }, [count]);
}

/** @param {{course: Course, page: CoursePage}} props */
function Lessons({ course, page }) {
  const lessons = pagesOf(course).filter(({ id }) => page.needs.includes(id));
  if (lessons.length === 0) return null;
  return h(
    'p',
    { class: 'course-aside note' },
    'Taught in: ',
    lessons.map(({ id, title }, i) => [i > 0 && ', ', h('a', { href: linkTo(id) }, title)]),
  );
}
