// Finds the place of each word in a YAML or JSON text. Completion works on half-typed text, whose syntax
// tree is wrong at the cursor, so this uses only indentation and brackets.

/**
 * A place in the document: the value of a key, or with no key an item of a list. The root is null.
 * @typedef {{parent: Place, key?: string} | null} Place
 */

/**
 * @typedef {object} Word
 * @property {'key' | 'bare' | 'value' | 'block'} kind A bare word is where a key could be, but has no colon yet.
 * @property {Place} place The mapping of a key, or the place that a value fills.
 * @property {string} text Without its quotes.
 * @property {number} from
 * @property {number} to
 */

/** @typedef {{place: Place, column: number, bracket?: string}} Level */

const QUOTED = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\n]|'')*'?/y;
const PLAIN = /(?:[^\s:]|:(?=\S)|[ \t]+(?=[^\s#:]))+/y;
const PLAIN_IN_FLOW = /(?:[^\s:,[\]{}]|:(?=[^\s,[\]{}])|[ \t]+(?=[^\s#:,[\]{}]))+/y;
const BLANK = /(?:\s+|#.*|[&!][^\s,[\]{}]*)+/y;
const COLON = /[ \t]*:/y;
const DASH = /-(?=\s|$)/y;
const BLOCK_HEAD = /[|>][-+\d]*[ \t]*(?:#.*)?(?=\n|$)/y;
const LINE = /\n( *)(.*)/y;

class Scanner {
  /** @type {Word[]} */
  words = [];
  /** @type {Level[]} */
  #levels = [{ place: null, column: -1 }];
  /** The indexes of the levels that brackets opened. @type {number[]} */
  #brackets = [];
  #at = 0;
  #lineStart = 0;
  #afterKey = false;
  #text;

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
    while (this.#skipBlanks()) this.#step();
  }

  get #top() {
    return this.#levels[this.#levels.length - 1];
  }

  /** @param {RegExp} pattern */
  #take(pattern) {
    pattern.lastIndex = this.#at;
    const match = pattern.exec(this.#text)?.[0] ?? '';
    this.#at += match.length;
    return match;
  }

  #skipBlanks() {
    const from = this.#at;
    const lastBreak = this.#take(BLANK).lastIndexOf('\n');
    if (lastBreak >= 0) {
      this.#lineStart = from + lastBreak + 1;
      this.#startLine(this.#at - this.#lineStart);
    }
    return this.#at < this.#text.length;
  }

  /** @param {number} column */
  #startLine(column) {
    const first = this.#text[this.#at];
    if (this.#brackets.length > 0) {
      // A line that is not indented ends the brackets that were left open.
      if (first === '}' || first === ']' || column > this.#levels[this.#brackets[0] - 1].column) return;
      this.#levels.length = this.#brackets[0];
      this.#brackets = [];
    }
    this.#afterKey = false;
    // A list may have the same indentation as its key.
    const isListKey = () =>
      first === '-' && this.#top.column === column && this.#top.place?.key !== undefined;
    while (this.#top.column >= column && !isListKey()) this.#levels.pop();
  }

  #step() {
    const char = this.#text[this.#at];
    const column = this.#at - this.#lineStart;
    const inFlow = this.#brackets.length > 0;
    if (char === '{' || char === '[' || (inFlow && ',]}'.includes(char))) this.#punctuation(char, column);
    else if (!inFlow && this.#take(DASH)) this.#levels.push({ place: { parent: this.#top.place }, column });
    else if (!inFlow && this.#take(BLOCK_HEAD)) this.#block();
    else this.#scalar(column, inFlow);
  }

  /** @type {(char: string, column: number) => void} */
  #punctuation(char, column) {
    this.#at++;
    this.#afterKey = false;
    if (char === '{' || char === '[') {
      this.#brackets.push(this.#levels.length);
      this.#levels.push({ place: this.#top.place, column, bracket: char });
    } else if (char === ',') {
      this.#levels.length = this.#brackets[this.#brackets.length - 1] + 1;
    } else {
      this.#levels.length = this.#brackets.pop() ?? 1;
      return;
    }
    if (this.#top.bracket === '[') this.#levels.push({ place: { parent: this.#top.place }, column });
  }

  #block() {
    const from = this.#at;
    for (LINE.lastIndex = from; ; this.#at = LINE.lastIndex) {
      const line = LINE.exec(this.#text);
      if (!line || (line[2] && line[1].length <= this.#top.column)) break;
    }
    const text = this.#text.slice(from, this.#at);
    this.words.push({ kind: 'block', place: this.#top.place, text, from, to: this.#at });
  }

  /** @type {(column: number, inFlow: boolean) => void} */
  #scalar(column, inFlow) {
    const start = this.#at;
    const quoted = this.#take(QUOTED);
    const text = quoted ? quoted.replace(/^.|["']$/g, '') : this.#take(inFlow ? PLAIN_IN_FLOW : PLAIN);
    if (this.#at === start) {
      this.#at++;
      return;
    }
    const { place } = this.#top;
    const from = quoted ? start + 1 : start;
    const word = { place, text, from, to: from + text.length };
    if (this.#take(COLON)) {
      this.words.push({ ...word, kind: 'key' });
      this.#levels.push({ place: { parent: place, key: text }, column });
      this.#afterKey = true;
    } else {
      const isValue = this.#afterKey || (inFlow && this.#top.bracket !== '{');
      this.words.push({ ...word, kind: isValue ? 'value' : 'bare' });
    }
  }
}

/** @param {string} text */
export const outline = (text) => new Scanner(text).words;

/**
 * The keys that lead to a place, with "-" for an item of a list.
 * @param {Place} place
 */
export function pathOf(place) {
  const path = [];
  for (let step = place; step; step = step.parent) path.push(step.key ?? '-');
  return path.reverse();
}

/** Normalizes a key or a choice as the engine does, ignoring case and separators. @param {string} key */
export const fold = (key) => key.toLowerCase().replace(/[-_ ]/g, '');
