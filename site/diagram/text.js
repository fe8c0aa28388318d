// Labels are measured from their characters, so that layout needs no DOM. Names are monospace.
// Other labels are serif, and are measured with the widths of a wide serif font.

/** The advance of one character, and the height of one line, at the figure's 12 px. */
export const CHAR = 7.25;
export const LINE = 16;

/** Expensive to create, and most labels do not need it. @type {Intl.Segmenter | undefined} */
let graphemes;
const wide =
  /[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\ufe30-\uff60\u{1f000}-\u{3ffff}]|\p{Emoji_Presentation}/u;

/** Text in which each code unit is a character, one column wide. */
const plain = /^[ -~×→≈]*$/;

/** @param {string} text */
function characters(text) {
  if (plain.test(text)) return [...text];
  graphemes ??= new Intl.Segmenter('en', { granularity: 'grapheme' });
  return Array.from(graphemes.segment(text), (s) => s.segment);
}

/** @param {string[]} chars */
const columnsOf = (chars) => chars.reduce((sum, char) => sum + (wide.test(char) ? 2 : 1), 0);

/** @param {string[]} lines */
export const widthOf = (lines) =>
  Math.ceil(
    CHAR *
      Math.max(0, ...lines.map((line) => (plain.test(line) ? line.length : columnsOf(characters(line))))),
  );

/** @type {[RegExp, number][]} */
const SERIF_WIDTHS = [
  [/[ ,.:;ijlft-]/, 4.6],
  [/[mwMW]/, 12],
  [/[a-z]/, 6.8],
  [/\d/, 7.8],
  [wide, 14],
];

/** @param {string} char */
const serifAdvance = (char) => SERIF_WIDTHS.find(([kind]) => kind.test(char))?.[1] ?? 9.5;

/** A cache: every edit measures every label again, and few have changed. @type {Map<string, number>} */
const measured = new Map();
const MAX_MEASURED = 2000;

/** @param {string} line */
export function serifWidthOf(line) {
  let width = measured.get(line);
  if (width === undefined) {
    width = Math.ceil(characters(line).reduce((sum, char) => sum + serifAdvance(char), 0));
    if (measured.size === MAX_MEASURED) measured.clear();
    measured.set(line, width);
  }
  return width;
}

/**
 * Breaks text into lines, at a space, punctuation or a capital if possible. Text that needs more than
 * maxLines is cut in the middle, since similar names tend to differ at the end.
 * @param {string} text
 * @param {number} columns
 */
export function wrap(text, columns, maxLines = 3) {
  if (text.length <= columns && plain.test(text)) return text.trim() ? [text.trim()] : [];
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
  for (let end = fits; end > 0; end--) {
    if (/^[a-z][A-Z]$/.test(chars[end - 1] + chars[end])) return end;
  }
  return fits;
}

/**
 * Wraps serif text only between words, so that no number is split or separated from its equals sign.
 * @param {string} text
 * @param {number} width
 */
export function wrapWords(text, width) {
  const [first, ...words] = text.split(/(?<!=) /);
  const lines = [first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (serifWidthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Cuts the middle out of a text that is wider than this.
 * @param {string} text
 * @param {number} columns
 */
export function shorten(text, columns) {
  const chars = characters(text);
  if (columnsOf(chars) <= columns) return text;
  const half = Math.floor((columns - 1) / 2);
  const [head, tail] = [fitting(chars, half), fitting(chars.toReversed(), half)];
  return `${chars.slice(0, head).join('')}…${chars.slice(-tail).join('')}`;
}

/** Cuts off the end of a text, where `shorten` cuts out its middle. @type {(text: string, columns: number) => string} */
export const truncate = (text, columns) => wrap(text, Math.max(2, columns), 1)[0] ?? '';
