// Answers that have parts. They are saved as JSON text, and one with no part is blank.

import { useRef } from 'preact/hooks';

/** @import { Condition } from '../../../build/engine.js' */

/**
 * A saved answer may be damaged, or be from a time when its question had another kind.
 * @param {string} answer
 * @returns {unknown}
 */
function parse(answer) {
  try {
    return JSON.parse(answer);
  } catch {
    return null;
  }
}

/**
 * The entries of an answer that belong to one of the ids.
 * @param {string} answer
 * @param {{id: string}[]} parts
 * @returns {Map<string, string>}
 */
export function readEntries(answer, parts) {
  const entries = Object.entries(parse(answer) ?? {});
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
  const ids = parse(answer);
  return [...new Set(Array.isArray(ids) ? ids : [])].flatMap((id) => parts.filter((p) => p.id === id));
}

/** @param {{id: string}[]} parts */
export const writeList = (parts) => (parts.length > 0 ? JSON.stringify(parts.map(({ id }) => id)) : '');

/**
 * Finds a part's tick. It lasts until that part is changed, so mending one leaves the others' in view.
 * @param {Condition[]} conditions Those of the last check, until any part is changed.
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

/**
 * A short phrase of Markdown, for a place that takes only plain text.
 * @param {string} phrase
 */
export const unmarked = (phrase) => phrase.replaceAll('`', '');
