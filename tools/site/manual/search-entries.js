// Cuts a page into what a search can find: its sections, and the table rows that define a name.

import { plainText } from './text.js';

/** @import { Page, Token } from './markdown.js' */
/** @import { SearchEntry } from '../../../site/manual/types.js' */

/** @type {(page: Page) => SearchEntry[]} */
export function searchEntries({ name, title, tokens, headings, rows }) {
  // The first page only lists the others.
  if (name === 'README') return [];
  const inRows = new Set(rows.flatMap(({ cells }) => cells.map(({ content }) => content)));
  return headings.flatMap((heading, i) => {
    const end = headings[i + 1]?.start ?? tokens.length;
    // A heading is three tokens.
    const body = tokens.slice(heading.start + 3, end).filter((token) => !inRows.has(token));
    const isTitle = heading.level === 1;
    const section = {
      page: name,
      anchor: isTitle ? '' : heading.anchor,
      title: heading.text,
      path: isTitle ? '' : title,
      text: textOf(body),
      isRow: false,
    };
    const keyed = rows
      .filter(({ start }) => start > heading.start && start < end)
      .map(({ key, anchor, cells }) => ({
        page: name,
        anchor,
        title: key,
        path: isTitle ? title : `${title} › ${heading.text}`,
        text: rowText(cells.slice(1)),
        isRow: true,
      }));
    return [section, ...keyed];
  });
}

/**
 * The longest cell says the most, so it comes first. The others need their columns' headings.
 * @param {Page['rows'][number]['cells']} cells
 */
function rowText(cells) {
  const [longest, ...others] = cells
    .map(({ label, content }) => ({ label, text: plainText(content) }))
    .filter(({ text }) => text !== '')
    .sort((a, b) => b.text.length - a.text.length);
  return join([longest?.text ?? '', ...others.map(({ label, text }) => `${label}: ${text}`)]);
}

/** @param {Token[]} tokens */
function textOf(tokens) {
  const pieces = tokens.map((token, i) => {
    if (token.type === 'fence') return token.content;
    const isColumnHeading = tokens[i - 1]?.type === 'th_open';
    return token.type === 'inline' && !isColumnHeading ? plainText(token) : '';
  });
  return join(pieces);
}

/**
 * Joins paragraphs, cells and code into one line. A dot separates those that do not end a sentence.
 * @param {string[]} pieces
 */
const join = (pieces) =>
  pieces
    .map((piece) => piece.replace(/\s+/g, ' ').trim())
    .filter(Boolean)
    .join(' · ')
    .replace(/(?<=[.:;?]) · /g, ' ');
