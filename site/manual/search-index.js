// Finds and ranks the manual's search entries.

import MiniSearch from 'minisearch';
import { matchAny, matchPhrase } from './highlight.js';

/** @import { SearchEntry } from './types.js' */

/** @typedef {{entry: SearchEntry, match: RegExp}} Result */
/** @typedef {(query: string) => {results: Result[], total: number, isApproximate: boolean}} SearchFunction */

const MAX_RESULTS = 30;
/** A longer query is a pasted log, whose start is enough. */
const MAX_QUERY_LENGTH = 200;

/** A query leaves these out, so that a question finds what its other words do. */
const STOP_WORDS = new Set(
  'a an and are can do does for how i in is it many my of on the to what when which why with'.split(' '),
);

/** Tried in order, until one finds something. Only the first needs every word as it was typed. */
const ATTEMPTS = /** @type {const} */ ([
  { combineWith: 'AND', fuzzy: false },
  { combineWith: 'AND', fuzzy: 0.2 },
  { combineWith: 'OR', fuzzy: 0.2 },
]);

/** @type {(text: string) => string[]} */
const wordsOf = (text) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * A class name is found by each of its endings: ShuffleVertexManager by "vertexman" and by "manager" too.
 * @param {string} word
 */
function endingsOf(word) {
  const parts = word.split(/(?<=[a-z])(?=[A-Z])/);
  return parts.map((_, i) => parts.slice(i).join(''));
}

/** A word with hyphens is also found without them, as "autoparallelism". @param {string} text */
function indexedWords(text) {
  const hyphenated = text.match(/\p{L}+(?:-\p{L}+)+/gu) ?? [];
  return [...wordsOf(text).flatMap(endingsOf), ...hyphenated.map((word) => word.replaceAll('-', ''))];
}

/** @param {string} query */
function queryWords(query) {
  const words = wordsOf(query);
  const meaningful = words.filter((word) => !STOP_WORDS.has(word.toLowerCase()));
  return meaningful.length > 0 ? meaningful : words;
}

/** Makes a plural equal to its singular. @param {string} word */
const stem = (word) => word.toLowerCase().replace(/(?<=[a-z]{2}[a-rt-z])s$/, '');

/** The text as its stemmed words, each after a space, for comparing phrases. @param {string} text */
const normalize = (text) => ` ${wordsOf(text).map(stem).join(' ')}`;

/** Takes the key from a pasted "set key=value;". @param {string} query */
const withoutValue = (query) => query.replace(/^(?:set\s+)?([\w.-]+)\s*=.*/i, '$1');

/**
 * The index scores single words, and favours short texts. This factor favours an entry that has the words
 * side by side, as a setting's key does, and a section over a table row that only mentions them.
 * @type {(entry: {title: string, text: string, isRow: boolean}, phrase: string) => number}
 */
function weight({ title, text, isRow }, phrase) {
  if (title === phrase) return isRow ? 6 : 8;
  if (`${title} `.includes(`${phrase} `)) return isRow ? 2 : 4;
  const mention = title.includes(phrase) || text.includes(phrase) ? 2 : 1;
  return isRow ? mention / 2 : mention;
}

/**
 * @param {SearchEntry[]} entries
 * @returns {SearchFunction}
 */
export function createSearch(entries) {
  const index = new MiniSearch({
    fields: ['title', 'path', 'text'],
    tokenize: indexedWords,
    processTerm: stem,
    searchOptions: { tokenize: queryWords, boost: { title: 3, path: 0.5 }, prefix: true },
  });
  index.addAll(entries.map((entry, id) => ({ id, ...entry })));
  const normalized = entries.map(({ title, text, isRow }) => ({
    title: normalize(title),
    text: normalize(text),
    isRow,
  }));

  /** @param {string} query */
  function findHits(query) {
    for (const options of ATTEMPTS) {
      const hits = index.search(query, options);
      if (hits.length > 0) return { hits, isApproximate: options !== ATTEMPTS[0] };
    }
    return { hits: [], isApproximate: false };
  }

  return (typed) => {
    const query = withoutValue(typed.slice(0, MAX_QUERY_LENGTH));
    const words = wordsOf(query).map(stem);
    const phrase = normalize(query);
    const { hits, isApproximate } = findHits(query);
    const results = hits
      .map((hit) => ({ ...hit, score: hit.score * weight(normalized[hit.id], phrase) }))
      .sort((a, b) => b.score - a.score)
      .slice(0, MAX_RESULTS)
      .map(({ id, terms }) => {
        const { title, text } = normalized[id];
        const hasPhrase = words.length > 1 && (title.includes(phrase) || text.includes(phrase));
        return { entry: entries[id], match: hasPhrase ? matchPhrase(words) : matchAny(terms) };
      });
    return { results, total: hits.length, isApproximate };
  };
}
