// Builds requests to the engine's `edit` operation, for a DAG or a pipeline.

import { child, itemsOf, pathIn } from './entries.js';

/** @import { EditRequest } from '../../../build/engine.js' */
/** @import { Entry } from './entries.js' */

/** @typedef {Omit<EditRequest, 'text'>} Change */

/** @type {(entry: Entry) => Change} */
export const removal = ({ path }) => ({ path, remove: true });

/**
 * Sets the value at a path of keys. The value "" removes it, along with a mapping that it leaves empty.
 * @param {Entry} entry
 * @param {string[]} keys
 * @param {string} value
 * @returns {Change[]}
 */
export function setKey(entry, [key, ...deeper], value) {
  const given = child(entry, key);
  if (deeper.length > 0) {
    const parent = given ?? { path: pathIn(entry, key), key, children: [] };
    const emptied = !value && parent.children.length === 1 && child(parent, deeper[0]);
    return emptied ? [removal(parent)] : setKey(parent, deeper, value);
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
 * Orders removals so that none shifts the index of a later one. A list that would be empty is removed.
 * @param {Entry} entry
 * @param {Set<Entry>} removed
 * @returns {Entry[]}
 */
export function lastFirst(entry, removed) {
  const { children } = entry;
  const emptied = children.length > 0 && children.every((item) => removed.has(item));
  if (removed.has(entry) || emptied) return [entry];
  return children.toReversed().flatMap((item) => lastFirst(item, removed));
}
