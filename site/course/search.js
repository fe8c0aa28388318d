// Searches the pages of a course. It reads an exercise's prompt, never its file, which has the answers.

/** @import { CoursePage } from '../../build/engine.js' */

/** @typedef {{page: CoursePage, before: string, match: string, after: string}} Hit The parts are an excerpt. */

/** How many characters an excerpt has before and after its match. */
const [BEFORE, AFTER] = [60, 110];

/** @param {CoursePage} page */
function proseOf({ kind, text, prompt = '', symptom = '' }) {
  return (kind === 'lesson' ? text : `${prompt} ${symptom}`)
    .replace(/\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/[*`]|^\s*- /gm, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/**
 * Matches a word anywhere, so that "manager" finds "ShuffleVertexManager".
 * @param {string} word
 */
const toPattern = (word) =>
  new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/['’]/g, "['’]"), 'gi');

/** The text around the first pattern that matches. @type {(prose: string, patterns: RegExp[]) => Omit<Hit, 'page'>} */
function excerpt(prose, patterns) {
  const [found] = patterns.flatMap((pattern) => [...prose.matchAll(pattern)]);
  const [start, match] = found ? [found.index, found[0]] : [0, ''];
  const end = start + match.length;
  const before = prose.slice(Math.max(0, start - BEFORE), start);
  const after = prose.slice(end, end + AFTER);
  return {
    before: start > BEFORE ? before.replace(/^\S*/, '…') : before,
    match,
    after: end + AFTER < prose.length ? after.replace(/\S*$/, '…') : after,
  };
}

/**
 * The pages that have every word of a query. Matches in a title come first, and then the most matches.
 * @param {CoursePage[]} pages
 * @param {string} query
 * @returns {Hit[]}
 */
export function search(pages, query) {
  const words = query.match(/\S+/g) ?? [];
  const [patterns, phrase] = [words.map(toPattern), toPattern(words.join(' '))];
  const count = (/** @type {string} */ text) => patterns.map((pattern) => text.match(pattern)?.length ?? 0);
  return pages
    .flatMap((page) => {
      const prose = proseOf(page);
      const [inTitle, inProse] = [count(page.title), count(prose)];
      if (patterns.some((_, i) => inTitle[i] + inProse[i] === 0)) return [];
      return { page, prose, inTitle: inTitle.filter(Boolean).length, inProse: Math.min(...inProse) };
    })
    .sort((a, b) => b.inTitle - a.inTitle || b.inProse - a.inProse)
    .map(({ page, prose }) => ({ page, ...excerpt(prose, [phrase, ...patterns]) }));
}
