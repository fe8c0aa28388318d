// Renders docs/ for the site: the pages, their search entries, and the definitions that open in place.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { readContents } from './manual/contents.js';
import { readDefinitions } from './manual/definitions.js';
import { linkSettings, resolveLinks } from './manual/links.js';
import { parsePage, render } from './manual/markdown.js';
import { searchEntries } from './manual/search-entries.js';

/**
 * What the manual needs from outside docs/*.md. Paths are relative to the root of the checkout.
 * @typedef {object} Project
 * @property {(path: string) => boolean} exists
 * @property {(path: string) => {url: string, width: number, height: number}} addPicture
 * @property {string} [repository] Its address, such as https://github.com/OWNER/NAME.
 */

/**
 * Throws if a link, an anchor or a picture does not exist.
 * @param {Record<string, string>} texts Each page's Markdown, by its file's name without ".md".
 * @param {Project} project
 */
export function renderManual(texts, project) {
  const pages = new Map(Object.entries(texts).map(([name, text]) => [name, parsePage(name, text)]));
  const contents = readContents(pages);
  const broken = [...pages.values()].flatMap((page) => resolveLinks(page, pages, project));
  if (broken.length > 0) throw new Error(`The manual has broken links:\n${broken.join('\n')}`);
  const { definitions, phrases, settings } = readDefinitions(pages);
  for (const page of pages.values()) linkSettings(page, settings);

  /** @type {import('../../site/manual/types.js').Manual} */
  const manual = { contents, pages: [] };
  for (const { name, title, headings, rows, tokens } of pages.values()) {
    const sections = outlineOf(headings);
    const anchors = [...headings, ...rows].map(({ anchor }) => anchor);
    manual.pages.push({ name, title, sections, anchors, html: render(tokens) });
  }
  return { manual, entries: [...pages.values()].flatMap(searchEntries), definitions, phrases, settings };
}

/** The outline of a page with more headings than this, such as the glossary, leaves out the subsections. */
const MAX_OUTLINE = 24;

/** @param {import('./manual/markdown.js').Heading[]} headings */
function outlineOf(headings) {
  const deepest = headings.length > MAX_OUTLINE ? 2 : 3;
  return headings
    .filter(({ level }) => level > 1 && level <= deepest)
    .map(({ anchor, text, level }) => ({ anchor, text, level }));
}

/**
 * @param {(name: string, contents?: Uint8Array) => string} add Adds a file to the site, and returns its hashed name.
 * @param {string} [repository] The address that links to source files lead to.
 * @returns {Record<string, unknown>} The constants of site/manual/constants.d.ts.
 */
export function buildManual(add, repository) {
  const files = readdirSync('docs').filter((file) => file.endsWith('.md'));
  const texts = files.sort().map((file) => [basename(file, '.md'), readFileSync(`docs/${file}`, 'utf8')]);

  /** Several pages may show one picture. @type {Map<string, ReturnType<Project['addPicture']>>} */
  const pictures = new Map();
  /** @type {Project['addPicture']} */
  function addPicture(path) {
    const picture = pictures.get(path) ?? { url: add(path), ...pngSize(path) };
    pictures.set(path, picture);
    return picture;
  }

  const built = renderManual(Object.fromEntries(texts), { exists: existsSync, addPicture, repository });
  /** @type {(name: string, value: unknown) => string} */
  const addJson = (name, value) => add(name, Buffer.from(JSON.stringify(value)));
  return {
    MANUAL_FILE: addJson('manual.json', built.manual),
    SEARCH_FILE: addJson('search.json', built.entries),
    DEFINITIONS_FILE: addJson('definitions.json', built.definitions),
    GLOSSARY_PHRASES: JSON.stringify(built.phrases),
    DOCUMENTED_SETTINGS: built.settings.join(' '),
  };
}

/**
 * The page reserves this space, so that the text does not move when the picture arrives.
 * @param {string} path
 */
function pngSize(path) {
  const file = readFileSync(path);
  if (file.toString('latin1', 1, 4) !== 'PNG') throw new Error(`${path} must be a PNG file.`);
  return { width: file.readUInt32BE(16), height: file.readUInt32BE(20) };
}
