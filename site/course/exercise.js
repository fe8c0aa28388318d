// One variant of an exercise. The engine generates and grades it; this view keeps only the answers.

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
import { nextPractice, openNewVariant } from './practice.js';
import { MAX_HINTS } from './progress.js';
import { progress } from './saved.js';
import { useScenario } from './scenario.js';

/** @import { Course, CoursePage, ExerciseSheet } from '../../build/engine.js' */
/** @import { Place } from './address.js' */
/** @import { Attempt } from './progress.js' */

/**
 * @typedef {object} VariantProps
 * @property {Course} course
 * @property {Place} place
 * @property {ExerciseSheet} variant
 * @property {Attempt} attempt
 * @property {(change: (attempt: Attempt) => Partial<Attempt>) => void} update Saves a change to the attempt.
 */

/** @param {{course: Course, place: Place}} props */
export function Exercise({ course, place }) {
  const { page, seed } = place;
  const [attempt, setAttempt] = useState(() => progress.attempt(page.id, seed));
  const hints = attempt.pass ? MAX_HINTS : attempt.hints;
  const variant = useLoaded(() => call('deal', { text: page.text, seed, hints }), [hints]);
  /** @type {VariantProps['update']} */
  const update = (change) => setAttempt(progress.update(page.id, seed, change));
  return h(
    'article',
    null,
    h(Heading, { text: page.title }),
    h(Failure, variant),
    place.view !== 'practice' && h(Lessons, { course, page }),
    variant.value && h(Variant, { course, place, variant: variant.value, attempt, update }),
  );
}

/** @param {VariantProps} props */
function Variant(props) {
  const { course, place, variant, attempt, update } = props;
  const practising = place.view === 'practice';
  const passed = Boolean(attempt.pass);
  const { answers, verdict, checks, check, conditionsOf, error, retry } = useGrading(props);
  const changed = useScenario(props);

  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  const feedback = useRef(/** @type {HTMLDivElement | null} */ (null));
  const firstInvalid = () => form.current?.querySelector('li:has([aria-invalid=true])');
  const lastHint = () => feedback.current?.querySelector('details:last-child');
  useScrollOnChange(checks, () => firstInvalid() ?? feedback.current);
  useScrollOnChange(variant.hints.length, () => (passed ? null : lastHint()));

  return h(
    Fragment,
    null,
    h(Prose, { text: variant.prompt }),
    changed &&
      !passed &&
      h(
        'p',
        { class: 'course-aside note' },
        'You have changed the text. The questions are about the original. ',
        button('Restore it', () => setText(variant.scenario)),
      ),
    h(
      'form',
      { id: 'course-answers', ref: form, onSubmit: check },
      h(
        'ol',
        { class: 'course-questions' },
        variant.fields.map((field) =>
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
      h(Failure, { error, retry }),
      verdict?.passed && h(Debrief, { verdict: practising ? { ...verdict, debrief: '' } : verdict }),
      h(Hints, { hints: variant.hints, folded: passed }),
    ),
    h(
      'div',
      { class: 'course-bar' },
      h(Announcement, { verdict, fields: variant.fields, seen: attempt.pass?.hints === MAX_HINTS, checks }),
      h(
        'div',
        { class: 'course-actions' },
        h('button', { type: 'submit', form: 'course-answers', class: passed ? '' : 'primary' }, 'Check'),
        !passed &&
          attempt.hints < MAX_HINTS &&
          button(attempt.hints < MAX_HINTS - 1 ? 'Hint' : 'Solution', () =>
            update(({ hints }) => ({ hints: Math.min(MAX_HINTS, hints + 1) })),
          ),
        variant.varies && button('New numbers', () => openNewVariant(place, variant)),
        practising
          ? button('Next', () => nextPractice(course, place), { class: passed ? 'primary' : undefined })
          : h(Next, { place, primary: passed }),
      ),
    ),
  );
}

/**
 * Scrolls an element into view whenever a count changes.
 * @param {number} count
 * @param {() => Element | null | undefined} find
 */
function useScrollOnChange(count, find) {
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
