// Reads the table of contents from docs/README.md: each heading is a topic, and the links under it are its pages.

import { plainText } from './text.js';

/** @import { Page } from './markdown.js' */
/** @import { Topic } from '../../../site/manual/types.js' */

/** A list item that starts with a link to a page. */
const ITEM = /^\[([^\]]+)\]\(([^/)]+)\.md\)/;

/**
 * Pages that no topic lists come last.
 * @param {Map<string, Page>} pages
 * @returns {Topic[]}
 */
export function readContents(pages) {
  const tokens = pages.get('README')?.tokens ?? [];
  /** @type {Topic[]} */
  const topics = [];
  for (const [i, token] of tokens.entries()) {
    if (token.type === 'heading_open') topics.push({ title: plainText(tokens[i + 1]), pages: [] });
    const [, label, name] = (token.type === 'list_item_open' && ITEM.exec(tokens[i + 2].content)) || [];
    if (name) topics.at(-1)?.pages.push({ name, label });
  }
  const listed = new Set(['README', ...topics.flatMap((topic) => topic.pages.map(({ name }) => name))]);
  const others = [...pages.values()].filter(({ name }) => !listed.has(name));
  topics.push({ title: 'More', pages: others.map(({ name, title }) => ({ name, label: title })) });
  return topics.filter((topic) => topic.pages.length > 0);
}
