// Labels are measured by counting characters, so that layout needs no DOM. Their fonts are
// monospace, or narrower than it.

/** The advance of one character, and the height of one line, at the figure's 12 px. */
export const CHAR = 7.25;
export const LINE = 16;

const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });
const wide =
  /[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\ufe30-\uff60\u{1f000}-\u{3ffff}]|\p{Emoji_Presentation}/u;

/** @param {string} text */
const characters = (text) =>
  /^[ -~×]*$/.test(text) ? [...text] : Array.from(graphemes.segment(text), (s) => s.segment);

/** @param {string[]} chars */
const columnsOf = (chars) => chars.reduce((sum, char) => sum + (wide.test(char) ? 2 : 1), 0);

/** @param {string[]} lines */
export const widthOf = (lines) =>
  Math.ceil(CHAR * Math.max(0, ...lines.map((line) => columnsOf(characters(line)))));

/**
 * Breaks text into lines, after a space or punctuation where it can. Text that needs more than
 * maxLines loses its middle, since names that are alike tend to differ at the end.
 * @param {string} text
 * @param {number} columns
 */
export function wrap(text, columns, maxLines = 3) {
  /** @type {string[]} */
  const lines = [];
  let rest = characters(text.trim());
  while (rest.length > 0) {
    const fits = fitting(rest, columns);
    if (fits < rest.length && lines.length === maxLines - 1) {
      const tail = fitting([...rest].reverse(), columns - 1);
      return [...lines, `…${rest.slice(-tail).join('')}`];
    }
    const end = fits < rest.length ? lastBreak(rest, fits) : fits;
    lines.push(rest.slice(0, end).join('').trim());
    rest = rest.slice(rest[end] === ' ' ? end + 1 : end);
  }
  return lines;
}

/**
 * How many of the first characters fit; at least one.
 * @param {string[]} chars
 * @param {number} columns
 */
function fitting(chars, columns) {
  let n = Math.min(chars.length, columns);
  while (n > 1 && columnsOf(chars.slice(0, n)) > columns) n--;
  return n;
}

/**
 * @param {string[]} chars
 * @param {number} fits
 */
function lastBreak(chars, fits) {
  for (let end = fits; end > 0; end--) {
    if (chars[end] === ' ' || /[-_/.:]/.test(chars[end - 1])) return end;
  }
  return fits;
}

/**
 * Wraps a sentence between its words only, so that no number is ever cut.
 * @param {string} text
 * @param {number} columns
 */
export function wrapWords(text, columns) {
  const longest = Math.max(...text.split(' ').map((word) => columnsOf(characters(word))));
  return wrap(text, Math.max(columns, Math.min(longest, 26)), 8);
}

const digits = new Intl.NumberFormat('en-US');

/**
 * A count of the engine's, where -1 is one that is not known.
 * @param {number | bigint} n
 */
export const count = (n) => (n < 0 ? '?' : digits.format(n));

/** @param {number} n */
export const tasksInWords = (n) => (n === 1 ? '1 task' : `${count(n)} tasks`);
