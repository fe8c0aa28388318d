// Converts the engine's positions, whose columns count code points, to offsets in a JavaScript
// string, which count UTF-16 units.

/** @import { Edit } from '../../build/engine.js' */

/** @typedef {Edit['range']} TextRange */
/** @typedef {{from: number, to: number}} Span */

/**
 * Returns a converter for ranges of one text. A position past the end of its line, or of the text,
 * is clamped.
 * @param {string} text
 * @returns {(range: TextRange) => Span}
 */
export function locator(text) {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  // A JSON file may be one long line, so scan it only if the text has surrogate pairs.
  const wide = /[\ud800-\udbff]/.test(text);

  /** @param {TextRange['start']} position */
  function offset({ line, column }) {
    if (line > starts.length) return text.length;
    const end = line < starts.length ? starts[line] - 1 : text.length;
    let at = starts[line - 1];
    if (!wide) return Math.min(at + column - 1, end);
    for (let n = 1; n < column && at < end; n++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
    return at;
  }
  return ({ start, end }) => ({ from: offset(start), to: offset(end) });
}

/** @type {(text: string, edits: Edit[]) => string} */
export function applyEdits(text, edits) {
  const locate = locator(text);
  const placed = edits
    .map((edit) => ({ ...locate(edit.range), insert: edit.text }))
    .sort((a, b) => a.from - b.from);
  return placed.reduceRight(
    (rest, { from, to, insert }) => rest.slice(0, from) + insert + rest.slice(to),
    text,
  );
}

/**
 * Returns the single replacement that turns one text into another. It excludes their common prefix
 * and suffix, so that the cursor and the marks there do not move.
 * @param {string} before
 * @param {string} after
 */
export function difference(before, after) {
  const shortest = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shortest && before[head] === after[head]) head++;
  while (tail < shortest - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}
