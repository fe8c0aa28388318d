// Names for texts that have no file name: links, imports and kept copies.

import { child, entriesOf, itemsOf } from './yaml/entries.js';

/** Names come early in a file, so the rest of a long one is not read. */
const MAX_READ = 20_000;
const MAX_VERTICES = 3;
const MAX_CHARACTERS = 60;

/**
 * The name that a DAG or a pipeline gives itself, or else its first vertices. The text may be invalid.
 * @param {string} text
 */
export function nameOfText(text) {
  const root = entriesOf(text.slice(0, MAX_READ));
  const metadata = child(root, 'metadata');
  const declared = [
    child(root, 'name'),
    child(child(metadata, 'annotations'), 'biplane/title'),
    child(metadata, 'name'),
  ].find((entry) => entry?.value);
  const vertices = itemsOf(child(root, 'spec') ?? root, 'vertices');
  const names = vertices.flatMap((vertex) => child(vertex, 'name')?.value ?? []);
  const listed = names.slice(0, MAX_VERTICES).join(', ') + (names.length > MAX_VERTICES ? ', …' : '');
  return shorten(declared?.value ?? listed) || 'Untitled';
}

/** Also replaces what a file name or a URL cannot hold. @param {string} name */
function shorten(name) {
  const characters = [...name.replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ').trim()];
  return characters.slice(0, MAX_CHARACTERS).join('') + (characters.length > MAX_CHARACTERS ? '…' : '');
}

/**
 * The name of a file's nth copy: "my (copy).yaml", "my (copy 2).yaml".
 * @param {string} fileName
 * @param {number} n
 */
export function nameOfCopy(fileName, n) {
  const [, stem, extension = ''] = /^(.+?)(?: \(copy(?: \d+)?\))?(\.\w+)?$/s.exec(fileName) ?? [];
  return `${stem} (copy${n > 1 ? ` ${n}` : ''})${extension}`;
}
