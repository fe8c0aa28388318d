// The declarations in a text, as a tree. Controls look up their entry by name, because the plan that
// they are drawn on may be older than the text.

import { tryParse } from '../storage.js';
import { fold, outline } from './outline.js';

/** @import { Place, Word } from './outline.js' */

/** A value of the file, with its JSON Pointer. @typedef {{path: string, key: string, value?: string, children: Entry[]}} Entry */

/** @type {(text: string, word: Word) => string} */
function unquoted(text, word) {
  const quote = text[word.from - 1];
  if (quote === "'") return word.text.replaceAll("''", "'");
  // YAML has more escapes than JSON. A name that uses one of those is not found.
  return quote === '"' ? (tryParse(`"${word.text}"`) ?? word.text) : word.text;
}

/** @type {(parent: Entry, key: string) => string} */
export const pathIn = (parent, key) => `${parent.path}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;

/** @param {string} text */
export function entriesOf(text) {
  /** @type {Map<Place, Entry>} */
  const entries = new Map();
  /** @type {(place: Place) => Entry} */
  const at = (place) => {
    let entry = entries.get(place);
    if (entry) return entry;
    const parent = place && at(place.parent);
    const key = place?.key ?? String(parent?.children.length);
    entry = { path: parent ? pathIn(parent, key) : '', key, children: [] };
    parent?.children.push(entry);
    entries.set(place, entry);
    return entry;
  };
  for (const word of outline(text)) {
    const entry = at(word.place);
    if (word.kind !== 'key') entry.value = unquoted(text, word);
  }
  return at(null);
}

/** @type {(entry: Entry | undefined, key: string) => Entry | undefined} */
export const child = (entry, key) => entry?.children.find((other) => fold(other.key) === fold(key));

/**
 * The items of a list whose keys have these values.
 * @param {Entry} root
 * @param {string} list
 * @param {Record<string, string>} values
 */
export const itemsOf = (root, list, values = {}) =>
  (child(root, list)?.children ?? []).filter((item) =>
    Object.entries(values).every(([key, value]) => child(item, key)?.value === value),
  );

/** A vertex or an edge, as the plan names it. @typedef {{name: string} | {from: string, to: string, group?: string}} Subject */

/**
 * Where a vertex or an edge is declared. With no subject, it is the whole file.
 * @param {Entry} root
 * @param {Subject | null} subject
 * @returns {Entry | undefined}
 */
export function declarationOf(root, subject) {
  if (!subject) return root;
  if ('name' in subject) return itemsOf(root, 'vertices', { name: subject.name })[0];
  return itemsOf(root, 'edges', { from: subject.group ?? subject.from, to: subject.to })[0];
}
