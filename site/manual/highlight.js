// Marks what a search found, in a result's snippet and in the page that it opens.

const SNIPPET_LENGTH = 130;
/** How much text a snippet keeps before the match. */
const LEAD_IN = 40;
/** A zero-width space. It stands in for a <wbr> while a page is marked, so that a match can span one. */
const BREAK = '\u200b';

/** A word has only letters and digits, so it needs no escaping. @param {string} word */
const wordPattern = (word) => [...word].join(`${BREAK}?`);

/** Matches the words in order, with any punctuation between them. @param {string[]} words */
export const matchPhrase = (words) =>
  new RegExp(words.map((word) => `${wordPattern(word)}(?:s\\b)?`).join('[^\\p{L}\\p{N}]*'), 'giu');

/** Matches any one of the words, or its plural. @param {string[]} words */
export function matchAny(words) {
  const longestFirst = words.toSorted((a, b) => b.length - a.length);
  return new RegExp(`(?:${longestFirst.map(wordPattern).join('|')})(?:s\\b)?`, 'giu');
}

/** A word, or a part of a class name, starts here. @type {(text: string, at: number) => boolean} */
const startsWord = (text, at) =>
  at === 0 || /^(?:[^\p{L}\p{N}].|[a-z][A-Z])/su.test(text.slice(at - 1, at + 1));

/** @type {(text: string, match: RegExp) => {start: number, end: number}[]} */
const findRanges = (text, match) =>
  [...text.matchAll(match)]
    .filter(({ index }) => startsWord(text, index))
    .map(({ index, 0: found }) => ({ start: index, end: index + found.length }));

/**
 * Cuts a text into pieces, of which every second one is a match.
 * @type {(text: string, match: RegExp) => string[]}
 */
export function splitAtMatches(text, match) {
  const cuts = [0, ...findRanges(text, match).flatMap(({ start, end }) => [start, end])];
  return cuts.map((cut, i) => text.slice(cut, cuts[i + 1]));
}

/**
 * The part of a text that has the most different matches, in whole words.
 * @type {(text: string, match: RegExp) => string}
 */
export function snippet(text, match) {
  const ranges = findRanges(text, match);
  const windows = ranges.map(({ start: from }) => {
    const inside = ranges.filter(({ start, end }) => start >= from && end <= from + SNIPPET_LENGTH - LEAD_IN);
    return { from, matches: new Set(inside.map(({ start, end }) => text.slice(start, end).toLowerCase())) };
  });
  const from = windows.sort((a, b) => b.matches.size - a.matches.size)[0]?.from ?? 0;
  const keepsStart = from <= LEAD_IN || text.length <= SNIPPET_LENGTH;
  const start = keepsStart ? 0 : text.lastIndexOf(' ', from - LEAD_IN) + 1;
  const end = text.indexOf(' ', start + SNIPPET_LENGTH);
  return `${start > 0 ? '… ' : ''}${end < 0 ? text.slice(start) : `${text.slice(start, end)} …`}`;
}

/**
 * @param {string} html From the build, in which each "<" starts a tag and each "&" an entity.
 * @param {RegExp} match
 */
export function markHtml(html, match) {
  /** @param {string} text */
  const mark = (text) =>
    splitAtMatches(text, match)
      .map((piece, i) => (i % 2 ? `<mark>${piece}</mark>` : piece))
      .join('');
  return html
    .replaceAll('<wbr>', BREAK)
    .replace(/<[^>]*>|&\w+;|([^<&]+)/g, (markup, text) => (text ? mark(text) : markup))
    .replaceAll(BREAK, '<wbr>');
}
