// Reads the definitions that open in place: the glossary's entries, and the rows of the table of settings.

import { linkToManual } from '../../../site/state/routes.js';
import { render } from './markdown.js';
import { plainText } from './text.js';

/** @import { Page } from './markdown.js' */
/** @import { Definitions } from '../../../site/ui/definition.js' */

const ENTRY_LEVEL = 3;

/** @param {Map<string, Page>} pages With their links resolved. */
export function readDefinitions(pages) {
  /** @type {Definitions} */
  const definitions = {};
  /** The anchor for each phrase that lessons link, in lower case. @type {Map<string, string>} */
  const phrases = new Map();
  for (const { title, anchor, body } of glossaryEntries(pages.get('glossary'))) {
    definitions[linkToManual('glossary', anchor)] = { title, html: render(body) };
    for (const phrase of [title, ...boldPhrases(body)].map((text) => text.toLowerCase())) {
      if (phrases.has(phrase)) throw new Error(`docs/glossary.md defines “${phrase}” twice.`);
      phrases.set(phrase, anchor);
    }
  }

  const settings = pages.get('settings')?.rows.filter(({ key }) => key.includes('.')) ?? [];
  for (const { key, cells } of settings) {
    const [, , fallback, meaning] = cells.map(({ content }) => content);
    const note = plainText(fallback) && `<p>Default: <code>${render([fallback])}</code></p>`;
    definitions[linkToManual('settings', key)] = { title: key, html: `<p>${render([meaning])}</p>${note}` };
  }
  return { definitions, phrases: Object.fromEntries(phrases), settings: settings.map(({ key }) => key) };
}

/** @param {Page | undefined} glossary */
function glossaryEntries(glossary) {
  if (!glossary) return [];
  const { headings, tokens } = glossary;
  return headings.flatMap(({ level, text, anchor, start }, i) => {
    // A heading is three tokens.
    const body = tokens.slice(start + 3, headings[i + 1]?.start);
    return level === ENTRY_LEVEL ? { title: text, anchor, body } : [];
  });
}

/** @param {Page['tokens']} tokens */
const boldPhrases = (tokens) =>
  tokens
    .flatMap(({ children }) => children ?? [])
    .filter((_, i, all) => all[i - 1]?.type === 'strong_open')
    .map(({ content }) => content);
