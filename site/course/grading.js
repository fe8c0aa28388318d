import { useState } from 'preact/hooks';
import { call } from '../engine/engine.js';
import { panel } from '../state/routes.js';
import { useLoaded } from '../ui/use-loaded.js';

/** @import { ExerciseSheet } from '../../build/engine.js' */
/** @import { Place } from './address.js' */
/** @import { Attempt } from './progress.js' */

/**
 * Has the engine grade an attempt's answers at each check, and records the first pass. An attempt
 * that has passed before is graded at once, which brings back its steps.
 * @param {Place} place
 * @param {ExerciseSheet} sheet
 * @param {Attempt} attempt
 * @param {(change: (attempt: Attempt) => Partial<Attempt>) => void} update
 */
export function useGrading({ page, seed }, { fields }, attempt, update) {
  // Saved answers may name questions that the exercise has since lost.
  const asked = (/** @type {Attempt['answers']} */ saved) =>
    Object.fromEntries(fields.map(({ id }) => [id, Object.hasOwn(saved, id) ? saved[id] : '']));
  const answers = asked(attempt.answers);
  const [submitted, submit] = useState(attempt.pass && { answers: asked(attempt.pass.answers), checks: 0 });

  const {
    value: graded,
    error,
    retry,
  } = useLoaded(async () => {
    if (!submitted) return undefined;
    const verdict = await call('grade', { text: page.text, seed, answers: submitted.answers });
    if (verdict.passed)
      update(({ pass, hints }) => ({ pass: pass ?? { answers: submitted.answers, hints } }));
    return { ...submitted, verdict };
  }, [submitted]);

  return {
    answers,
    verdict: graded?.verdict,
    checks: graded?.checks ?? 0,
    error,
    retry,
    /** @param {Event} event */
    check(event) {
      event.preventDefault();
      panel.value = 'lesson'; // on a phone, Check may be pressed beside the text
      submit({ answers, checks: (submitted?.checks ?? 0) + 1 });
    },
    /**
     * A tick belongs to the answer that was checked, and goes when that is changed.
     * @param {string} id
     */
    conditionsOf: (id) =>
      graded?.answers[id] === answers[id] ? graded.verdict.conditions.filter((c) => c.question === id) : [],
  };
}
