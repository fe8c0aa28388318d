// What the panel asks about the DAG in the editor, whether that was imported or not.

import { computed, effect } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { stringify } from '../engine/json.js';
import { sheet, source } from '../state.js';
import { Inquiry } from './inquiry.js';

/** @import { Operations } from '../../build/engine.js' */

/** How long typing must pause before a slow question is asked again, in milliseconds. */
const PAUSE = 500;

/**
 * @template {'review' | 'tune' | 'sweep'} Op
 * @param {Op} op
 * @returns {Inquiry<Operations[Op]['input'], Operations[Op]['result']>}
 */
const study = (op) => new Inquiry((question, call) => call(op, question));

export const reviewing = study('review');
export const tuning = study('tune');
export const sweeping = study('sweep');

const sheetId = computed(() => sheet.value.id);
effect(() => {
  sheetId.value;
  for (const inquiry of [reviewing, tuning, sweeping]) inquiry.clear();
});

/**
 * Whether an answer is about the text that the editor has now.
 * @param {{question: {text?: string | null}} | null} answered
 */
export const isCurrent = (answered) => answered?.question.text === source.value.text;

/**
 * Keeps an inquiry in step with the text and a question, for as long as a view is shown.
 * @template {{text?: string | null}} Question
 * @param {Inquiry<Question, any>} inquiry
 * @param {Question | null} question With null, nothing is asked.
 */
export function useFollowing(inquiry, question) {
  const wanted = stringify(question);
  useEffect(() => {
    const last = inquiry.answered.peek()?.question;
    if (!question || (last && stringify(last) === wanted)) return;
    const typing = last !== undefined && last.text !== question.text;
    const timer = setTimeout(() => inquiry.ask(question), typing ? PAUSE : 0);
    return () => {
      clearTimeout(timer);
      inquiry.drop();
    };
  }, [wanted, sheetId.value]);
}
