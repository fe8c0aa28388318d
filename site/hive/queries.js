// What the panel asks about the DAG in the editor, whether that was imported or not.

import { computed, effect } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { stringify } from '../engine/json.js';
import { activeDocument, source } from '../state/documents.js';
import { BackgroundQuery } from './background-query.js';

/** @import { Operations } from '../../build/engine.js' */

/** How long typing must pause before a slow question is asked again, in milliseconds. */
const PAUSE = 500;

/**
 * @template {'review' | 'tune' | 'sweep'} Op
 * @param {Op} op
 * @returns {BackgroundQuery<Operations[Op]['input'], Operations[Op]['result']>}
 */
const queryFor = (op) => new BackgroundQuery((question, call) => call(op, question));

export const reviewing = queryFor('review');
export const tuning = queryFor('tune');
export const sweeping = queryFor('sweep');

const documentId = computed(() => activeDocument.value.id);
effect(() => {
  documentId.value;
  for (const query of [reviewing, tuning, sweeping]) query.clear();
});

/**
 * Whether an answer is about the text that the editor has now.
 * @param {{question: {text?: string | null}} | null} answered
 */
export const isCurrent = (answered) => answered?.question.text === source.value.text;

/**
 * Keeps a query in step with the text and a question, for as long as a view is shown.
 * @template {{text?: string | null}} Question
 * @param {BackgroundQuery<Question, any>} query
 * @param {Question | null} question With null, nothing is asked.
 */
export function useFollowing(query, question) {
  const wanted = stringify(question);
  useEffect(() => {
    const last = query.answered.peek()?.question;
    if (!question || (last && stringify(last) === wanted)) return;
    const typing = last !== undefined && last.text !== question.text;
    const timer = setTimeout(() => query.ask(question), typing ? PAUSE : 0);
    return () => {
      clearTimeout(timer);
      query.drop();
    };
  }, [wanted, documentId.value]);
}
