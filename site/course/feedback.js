// An exercise's feedback: the verdict, the hints and, after a pass, the engine's steps.

import { Fragment, h } from 'preact';
import { Prose } from './parts.js';
import { Tick } from './tick.js';

/** @import { AnswerField, Grade } from '../../build/engine.js' */

const HINTS = ['Where to look', 'The rule', 'The worked solution'];

/**
 * The verdict in one line. For screen readers it also repeats the feedback shown at each question.
 * @param {{verdict: Grade | undefined, fields: AnswerField[], seen: boolean, checks: number}} props
 */
export function Announcement({ verdict, fields, seen, checks }) {
  const passed = seen ? 'You saw the solution, so try new numbers to solve it.' : 'Solved.';
  return h(
    'div',
    { role: 'status', class: 'course-verdict' },
    // The key remounts the element, so that a second check with the same outcome is announced too.
    verdict &&
      h(
        'div',
        { key: checks },
        h('p', { class: verdict.passed ? 'right' : '' }, verdict.summary, verdict.passed && ` ${passed}`),
        h(
          'div',
          { class: 'visually-hidden' },
          verdict.conditions.map((condition) => [
            `Question ${fields.findIndex(({ id }) => id === condition.question) + 1}: `,
            h(Tick, { condition }),
          ]),
        ),
      ),
  );
}

/** @param {{hints: string[], folded: boolean}} props */
export function Hints({ hints, folded }) {
  return h(
    'div',
    { class: 'course-hints', 'aria-live': folded ? 'off' : 'polite' },
    hints.map((text, i) =>
      h('details', { key: i, open: !folded }, h('summary', { class: 'label' }, HINTS[i]), h(Prose, { text })),
    ),
  );
}

/** @param {string} name */
const breakAtDots = (name) => name.split(/(?=\.)/).map((part) => [part, h('wbr', null)]);

/** @param {{verdict: Grade}} props */
export function Debrief({ verdict: { debrief, steps } }) {
  return h(
    Fragment,
    null,
    debrief && h(Prose, { text: debrief }),
    steps && [
      h('h3', null, 'The engine’s steps'),
      h(
        'ol',
        { class: 'course-steps' },
        steps.map(({ text, upstream }) =>
          h('li', null, text, upstream && h('code', null, breakAtDots(upstream))),
        ),
      ),
    ],
  );
}
