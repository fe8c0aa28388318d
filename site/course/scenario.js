// Keeps the editor in sync with an exercise. The editor shows the scenario, or the answer to one of
// the questions of kind "edit".

import { effect, signal } from '@preact/signals';
import { useLayoutEffect } from 'preact/hooks';
import { foldRequest } from '../editor/locks.js';
import { call } from '../engine/engine.js';
import { activeDocument, openDocument } from '../state/documents.js';
import { reportEngineError } from '../state/notices.js';

/** @import { AnswerField } from '../../build/engine.js' */
/** @import { Place } from './address.js' */
/** @import { VariantProps } from './exercise.js' */

/** The edit question that was last chosen for the editor, and the document of its variant. */
const chosen = signal({ documentId: '', question: '' });

/**
 * What the controls of the edit questions need from the editor.
 * @typedef {object} Editing
 * @property {string} question The one whose answer is in the editor.
 * @property {string} starter
 * @property {boolean} several Whether there are other edit questions.
 * @property {(question: string) => void} choose
 * @property {() => void} fold Folds the locked lines of the editor's text again.
 */
export const editing = signal(/** @type {Editing | null} */ (null));

/** @param {Place} place */
export const documentIdOf = ({ page, seed }) => `course/${page.id}/${seed}`;

/**
 * Opens the scenario in the editor, with the answers masked until a pass. An edit question starts from
 * the answer to the one before it, and the editor's text is saved as its answer.
 * @param {VariantProps} props
 * @returns {AnswerField | undefined} The edit question whose answer is in the editor.
 */
export function useScenario({ place, variant, attempt: { answers, pass }, update }) {
  const { title, scenario, mask, fields } = variant;
  const documentId = documentIdOf(place);
  const edits = fields.filter(({ kind }) => kind === 'edit');
  const wanted = chosen.value.documentId === documentId ? chosen.value.question : '';
  const index = Math.max(
    0,
    edits.findIndex(({ id }) => id === wanted),
  );
  const field = edits.at(index);
  const id = field ? `${documentId}/${field.id}` : documentId;
  const passed = Boolean(pass);

  useLayoutEffect(() => {
    const texts = edits.slice(0, index + 1).map(({ id }) => (Object.hasOwn(answers, id) ? answers[id] : ''));
    const open = activeDocument.peek();
    const text = open.id === id ? open.text : (texts.findLast(Boolean) ?? scenario);
    const several = edits.length > 1;
    const heading = !field ? 'Text' : several ? `Answer ${fields.indexOf(field) + 1}` : 'Your answer';
    openDocument({ id, kind: 'exercise', heading, title, text, extra: passed ? {} : { mask } });
    if (!field) return undefined;

    const fold = () => foldLocked(place, scenario, field).catch(reportEngineError);
    const choose = (/** @type {string} */ question) => {
      chosen.value = { documentId, question };
    };
    editing.value = { question: field.id, starter: scenario, several, choose, fold };
    if (open.id !== id) fold();
    let saved = texts[index] || scenario;
    return effect(() => {
      const now = activeDocument.value;
      if (now.id !== id || now.text === saved) return;
      saved = now.text;
      update((attempt) => ({ answers: { ...attempt.answers, [field.id]: now.text } }));
    });
  }, [id, passed]);

  return field;
}

/**
 * A variant has the locked lines of its starter. For any other text, the engine is asked again.
 * @param {Place} place
 * @param {string} starter
 * @param {AnswerField} field
 */
async function foldLocked({ page, seed }, starter, field) {
  const { id, text } = activeDocument.peek();
  const fields =
    text === starter ? [field] : (await call('deal', { text: page.text, seed, edited: text })).fields;
  const { locked = [], start } = fields.find((other) => other.id === field.id) ?? field;
  foldRequest.value = { id, text, locked, start };
}
