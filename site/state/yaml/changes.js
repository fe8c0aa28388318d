// Requests to the engine's edit operation that suit any file.

import { child, itemsOf, pathIn } from './entries.js';

/** @import { EditRequest } from '../../../build/engine.js' */
/** @import { Entry } from './entries.js' */

/** @typedef {Omit<EditRequest, 'text'>} Change */

/** @type {(entry: Entry) => Change} */
export const removal = ({ path }) => ({ path, remove: true });

/**
 * Sets the value under some keys, or with "" takes it out, with a mapping that it leaves empty.
 * @param {Entry} entry
 * @param {string[]} keys
 * @param {string} value
 * @returns {Change[]}
 */
export function setKey(entry, [key, ...deeper], value) {
  const given = child(entry, key);
  if (deeper.length > 0) {
    const holder = given ?? { path: pathIn(entry, key), key, children: [] };
    const emptied = !value && holder.children.length === 1 && child(holder, deeper[0]);
    return emptied ? [removal(holder)] : setKey(holder, deeper, value);
  }
  if (!value) return given ? [removal(given)] : [];
  return [{ path: given?.path ?? pathIn(entry, key), value }];
}

/**
 * An edge alone, or a vertex and its edges.
 * @param {Entry} root
 * @param {Entry} item
 */
export function withEdges(root, item) {
  const name = child(item, 'name')?.value;
  if (name === undefined) return [item];
  return [item, ...itemsOf(root, 'edges', { from: name }), ...itemsOf(root, 'edges', { to: name })];
}

/**
 * Orders removals so that none shifts the index of a later one. A list that loses all goes whole.
 * @param {Entry} entry
 * @param {Set<Entry>} gone
 * @returns {Entry[]}
 */
export function lastFirst(entry, gone) {
  const { children } = entry;
  if (gone.has(entry) || (children.length > 0 && children.every((item) => gone.has(item)))) return [entry];
  return children.toReversed().flatMap((item) => lastFirst(item, gone));
}
