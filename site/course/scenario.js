// Keeps the editor in sync with an exercise. The editor shows the scenario, or the answer to one of
// the questions of kind "edit".

import { effect, signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { activeDocument, openDocument } from '../state/documents.js';

/** The question whose answer is in the editor, its starting text, and whether there are other edit questions. */
export const editing = signal({ question: '', starter: '', several: false });

/**
 * Opens the scenario in the editor, with the answers masked until a pass. An edit question starts from
 * the answer to the one before it, and the editor's text is saved as its answer.
 * @param {import('./exercise.js').VariantProps} props
 * @returns {boolean} Whether the learner has changed the scenario of an exercise with no edit question.
 */
export function useScenario({ place: { page, seed }, variant, attempt: { answers, pass }, update }) {
  const { title, scenario, mask, fields } = variant;
  const edits = fields.filter(({ kind }) => kind === 'edit').map(({ id }) => id);
  const chosen = editing.value.starter === scenario ? edits.indexOf(editing.value.question) : 0;
  const index = Math.max(0, chosen);
  const question = edits.at(index);
  const id = `course/${page.id}/${seed}${question ? `/${question}` : ''}`;
  const passed = Boolean(pass);

  useEffect(() => {
    const texts = edits
      .slice(0, index + 1)
      .map((edit) => (Object.hasOwn(answers, edit) ? answers[edit] : ''));
    const open = activeDocument.peek();
    const text = open.id === id ? open.text : (texts.findLast(Boolean) ?? scenario);
    openDocument({ id, kind: 'exercise', title, text, extra: passed ? {} : { mask } });
    if (!question) return undefined;
    editing.value = { question, starter: scenario, several: edits.length > 1 };
    let saved = texts[index] || scenario;
    return effect(() => {
      const now = activeDocument.value;
      if (now.id !== id || now.text === saved) return;
      saved = now.text;
      update((attempt) => ({ answers: { ...attempt.answers, [question]: now.text } }));
    });
  }, [id, passed]);

  return !question && activeDocument.value.id === id && activeDocument.value.text !== scenario;
}
