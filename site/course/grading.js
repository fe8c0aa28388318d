import { useState } from 'preact/hooks';
import { call } from '../engine/engine.js';
import { showPane } from '../state/panes.js';
import { useLoaded } from '../ui/use-loaded.js';

/**
 * Grades the answers at each press of Check, and records the first pass. An attempt that has already
 * passed is graded at once, to show its steps again.
 * @param {import('./exercise.js').VariantProps} props
 */
export function useGrading({ place: { page, seed }, variant: { fields }, attempt, update }) {
  // Saved answers may name questions that the exercise no longer has.
  const complete = (/** @type {Record<string, string>} */ saved) =>
    Object.fromEntries(fields.map(({ id }) => [id, Object.hasOwn(saved, id) ? saved[id] : '']));
  const answers = complete(attempt.answers);
  const lastPass = attempt.pass && { answers: complete(attempt.pass.answers), checks: 0 };
  const [submitted, submit] = useState(lastPass);

  async function grade() {
    if (!submitted) return undefined;
    const verdict = await call('grade', { text: page.text, seed, answers: submitted.answers });
    if (verdict.passed)
      update(({ pass, hints }) => ({ pass: pass ?? { answers: submitted.answers, hints } }));
    return { ...submitted, verdict };
  }
  const { value: graded, error, retry } = useLoaded(grade, [submitted]);

  return {
    answers,
    verdict: graded?.verdict,
    checks: graded?.checks ?? 0,
    error,
    retry,
    /** @param {Event} event */
    check(event) {
      event.preventDefault();
      showPane('reading'); // A phone has Check on every tab.
      submit({ answers, checks: (submitted?.checks ?? 0) + 1 });
    },
    /**
     * The feedback on a question, until its answer changes.
     * @param {string} id
     */
    conditionsOf: (id) =>
      graded?.answers[id] === answers[id] ? graded.verdict.conditions.filter((c) => c.question === id) : [],
  };
}
