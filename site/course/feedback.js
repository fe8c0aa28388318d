// What an exercise says back: the verdict, the hints and, after a pass, the engine's steps.

import { Fragment, h } from 'preact';
import { Prose } from './parts.js';
import { Tick } from './tick.js';

/** @import { AnswerField, Grade } from '../../build/engine.js' */

const HINTS = ['Where to look', 'The rule', 'The worked solution'];

/**
 * The verdict in a line. Screen readers also hear each tick, which the eye finds at its question.
 * @param {{verdict: Grade | undefined, fields: AnswerField[], seen: boolean, checks: number}} props
 */
export function Announcement({ verdict, fields, seen, checks }) {
  const passed = seen ? 'You saw the solution, so try new numbers to solve it.' : 'Solved.';
  return h(
    'div',
    { role: 'status', class: 'course-verdict' },
    // The key makes a second check with the same outcome a change, so that it is announced too.
    verdict &&
      h(
        'div',
        { key: checks },
        h('p', { class: verdict.passed ? 'right' : '' }, verdict.summary, verdict.passed && ` ${passed}`),
        h(
          'div',
          { class: 'course-spoken' },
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
    hints.map((text, rung) =>
      h(
        'details',
        { key: rung, open: !folded },
        h('summary', { class: 'label' }, HINTS[rung]),
        h(Prose, { text }),
      ),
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
