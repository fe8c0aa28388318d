// Answers that have parts. They are saved as JSON text, and one with no parts is the empty string.
// A saved answer may be damaged or belong to another kind of question, and then reads as blank.

import { useRef } from 'preact/hooks';
import { tryParse } from '../../state/storage.js';

/** @import { Condition } from '../../../build/engine.js' */

/**
 * The entries of an answer whose ids are among the parts.
 * @param {string} answer
 * @param {{id: string}[]} parts
 * @returns {Map<string, string>}
 */
export function readEntries(answer, parts) {
  const entries = Object.entries(tryParse(answer) ?? {});
  return new Map(entries.filter(([id, text]) => typeof text === 'string' && parts.some((p) => p.id === id)));
}

/**
 * The answer with one entry changed.
 * @param {Map<string, string>} entries
 * @param {string} id
 * @param {string} text
 */
export function writeEntry(entries, id, text) {
  const kept = [...new Map(entries).set(id, text)].filter(([, value]) => value);
  return kept.length > 0 ? JSON.stringify(Object.fromEntries(kept)) : '';
}

/**
 * The parts that an answer lists, in its order.
 * @template {{id: string}} Part
 * @param {string} answer
 * @param {Part[]} parts
 */
export function readList(answer, parts) {
  const ids = tryParse(answer);
  return [...new Set(Array.isArray(ids) ? ids : [])].flatMap((id) => parts.filter((p) => p.id === id));
}

/** @param {{id: string}[]} parts */
export const writeList = (parts) => (parts.length > 0 ? JSON.stringify(parts.map(({ id }) => id)) : '');

/**
 * Looks up a part's feedback. It lasts until that part changes, so fixing one part keeps the others'.
 * @param {Condition[]} conditions From the last check. Empty once any part has changed.
 * @param {Map<string, string>} entries
 * @returns {(id: string) => Condition | undefined}
 */
export function usePartTicks(conditions, entries) {
  const checked = useRef({ conditions, entries });
  if (conditions.length > 0) checked.current = { conditions, entries };
  const last = checked.current;
  return (id) =>
    last.entries.get(id) === entries.get(id) ? last.conditions.find(({ part }) => part === id) : undefined;
}

/** Strips a short Markdown phrase to plain text. @param {string} phrase */
export const plainText = (phrase) => phrase.replaceAll('`', '');
