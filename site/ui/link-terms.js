// Turns the glossary's words into terms (term.js) in rendered Markdown.

import { linkToManual } from '../state/routes.js';

const UNLINKED_TAG = /^<(\/?)(?:a|code|pre|h[1-6])[\s>]/;

/**
 * Links the first use of each glossary entry, except in code, headings and links. The element that shows
 * the result needs `onClick: showDefinition`.
 * @param {string} html From markdown-it with HTML turned off, so that each "<" starts a tag.
 * @param {Record<string, string>} phrases The anchor for each phrase, in lower case.
 */
export function linkTerms(html, phrases = JSON.parse(GLOSSARY_PHRASES)) {
  const pattern = patternOf(Object.keys(phrases));
  const linked = new Set();
  /** @type {(words: string, phrase: string) => string} */
  function link(words, phrase) {
    const anchor = phrases[phrase.toLowerCase().replace(/\s+/g, ' ')];
    if (linked.has(anchor)) return words;
    linked.add(anchor);
    return `<a class="term" href="${linkToManual('glossary', anchor)}" aria-haspopup="dialog">${words}</a>`;
  }

  let unlinkedDepth = 0;
  return html.replace(/<[^>]*>|[^<]+/g, (piece) => {
    const tag = UNLINKED_TAG.exec(piece);
    if (tag) unlinkedDepth += tag[1] ? -1 : 1;
    return piece.startsWith('<') || unlinkedDepth > 0 ? piece : piece.replace(pattern, link);
  });
}

/**
 * Matches a whole phrase or its plural. Longer phrases come first, so that "edge manager" is not an "edge".
 * @param {string[]} phrases
 */
function patternOf(phrases) {
  const choices = phrases
    .toSorted((a, b) => b.length - a.length)
    .map((phrase) => phrase.replace(/[^\w -]/g, '\\$&').replaceAll(' ', '\\s+'));
  return new RegExp(`(?<![\\w./-])(${choices.join('|')})(?:e?s)?(?![\\w/-]|\\.\\w)`, 'gi');
}
