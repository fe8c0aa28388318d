// Keeps the page's editor and an exercise in step. The editor holds the scenario, or else the
// answer to one of the exercise's edits.

import { effect, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { activeDocument, openDocument } from '../state/documents.js';

/** @import { ExerciseSheet } from '../../build/engine.js' */
/** @import { Attempt } from './progress.js' */

/** The edit whose answer is in the editor, its starter, and whether the exercise has other edits. */
export const editing = signal({ question: '', starter: '', several: false });

/**
 * Lays the scenario over the learner's draft, masked until a pass. An edit's text is saved as its
 * answer, and begins as that of the edit before it.
 * @param {string} variant
 * @param {ExerciseSheet} sheet
 * @param {Attempt} attempt
 * @param {(change: (attempt: Attempt) => Partial<Attempt>) => void} update
 * @returns {boolean} Whether the learner has changed a scenario that is not theirs to edit.
 */
export function useScenario(variant, { title, scenario, mask, fields }, { answers, pass }, update) {
  const edits = fields.filter(({ kind }) => kind === 'edit').map(({ id }) => id);
  const chosen = editing.value.starter === scenario ? edits.indexOf(editing.value.question) : 0;
  const index = Math.max(0, chosen);
  const question = edits.at(index);
  const id = question ? `${variant}/${question}` : variant;
  const passed = Boolean(pass);

  useEffect(() => {
    const begun = edits
      .slice(0, index + 1)
      .map((edit) => (Object.hasOwn(answers, edit) ? answers[edit] : ''));
    const text =
      activeDocument.peek().id === id ? activeDocument.peek().text : (begun.findLast(Boolean) ?? scenario);
    openDocument({ id, kind: 'exercise', title, text, extra: passed ? {} : { mask } });
    if (!question) return undefined;
    editing.value = { question, starter: scenario, several: edits.length > 1 };
    let saved = begun[index] || scenario;
    return effect(() => {
      const now = activeDocument.value;
      if (now.id !== id || now.text === saved) return;
      saved = now.text;
      update((attempt) => ({ answers: { ...attempt.answers, [question]: now.text } }));
    });
  }, [id, passed]);

  return !question && activeDocument.value.id === id && activeDocument.value.text !== scenario;
}
