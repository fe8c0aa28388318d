// Parses a page of docs/, names its anchors, and renders it as HTML.

import MarkdownIt from 'markdown-it';
import { renderCode } from './code.js';

/** @typedef {ReturnType<typeof markdown.parse>[number]} Token */

/**
 * In both, `start` is the index of the opening token in the page's tokens.
 * @typedef {{level: number, text: string, anchor: string, start: number}} Heading
 * @typedef {{key: string, anchor: string, cells: Token[], start: number, end: number}} KeyedRow A table row
 *   whose first cell is a name in code, such as a setting's. GitHub gives it no anchor, but the site does.
 */

/** @typedef {{name: string, title: string, tokens: Token[], headings: Heading[], rows: KeyedRow[]}} Page */

// HTML is parsed only so that comments can be left out. All other HTML is shown as text.
const markdown = new MarkdownIt({ html: true, typographer: true }).disable('replacements');
const { escapeHtml } = markdown.utils;

/** @type {(tokens: Token[], i: number) => string} */
const renderHtml = (tokens, i) => escapeHtml(tokens[i].content.replace(/<!--.*?-->\s*/gs, ''));

Object.assign(markdown.renderer.rules, {
  html_block: renderHtml,
  html_inline: renderHtml,
  /** @type {(tokens: Token[], i: number) => string} */
  fence: (tokens, i) => renderCode(tokens[i].content, tokens[i].info, escapeHtml),
  /** @type {(tokens: Token[], i: number) => string} */
  code_inline: (tokens, i) => `<code>${breakable(escapeHtml(tokens[i].content))}</code>`,
});

/** Lets a long name wrap after a dot or before a capital. @param {string} html */
const breakable = (html) =>
  html.replace(/[\w.-]{21,}/g, (name) => name.replace(/(?<=\.)(?=[a-z])|(?<=[a-z])(?=[A-Z])/g, '<wbr>'));

/** @param {Token[]} tokens */
export const render = (tokens) => markdown.renderer.render(tokens, markdown.options, {});

/**
 * The text of an inline token, without markup or pictures.
 * @param {Token} inline
 */
export function plainText(inline) {
  const texts = (inline.children ?? []).map(({ type, content }) => {
    if (type === 'softbreak') return ' ';
    return type === 'text' || type === 'code_inline' ? content : '';
  });
  return texts.join('');
}

/** @type {(name: string, text: string) => Page} */
export function parsePage(name, text) {
  const tokens = markdown.parse(text, {});
  const unique = uniqueNames();
  // Headings come first, so that they get the same anchors as on GitHub.
  const headings = anchorHeadings(tokens, unique);
  const rows = anchorRows(tokens, unique);
  labelCells(tokens);
  if (headings[0]?.level !== 1) throw new Error(`docs/${name}.md must start with a title.`);
  return { name, title: headings[0].text, tokens, headings, rows };
}

/** Returns a function that numbers a name's repeats as GitHub does: a, a-1, a-2. */
function uniqueNames() {
  const taken = new Set();
  return (/** @type {string} */ base) => {
    let name = base;
    for (let n = 1; taken.has(name); n++) name = `${base}-${n}`;
    taken.add(name);
    return name;
  };
}

/** @type {(tokens: Token[], unique: (name: string) => string) => Heading[]} */
function anchorHeadings(tokens, unique) {
  return tokens.flatMap((open, start) => {
    if (open.type !== 'heading_open') return [];
    const level = Number(open.tag.slice(1));
    const text = plainText(tokens[start + 1]);
    const slug = text.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '');
    const anchor = unique(slug.replaceAll(' ', '-'));
    open.attrSet('data-anchor', anchor);
    // The site's name is the document's h1.
    open.tag = `h${level + 1}`;
    tokens[start + 2].tag = open.tag;
    return { level, text, anchor, start };
  });
}

/**
 * The inline token of each cell of the row that opens at `start`, and the index of the row's last token.
 * @type {(tokens: Token[], start: number) => {cells: Token[], end: number}}
 */
function rowAt(tokens, start) {
  const end = tokens.findIndex(({ type }, i) => i > start && type === 'tr_close');
  return { cells: tokens.slice(start, end).filter(({ type }) => type === 'inline'), end };
}

/** @type {(tokens: Token[], unique: (name: string) => string) => KeyedRow[]} */
function anchorRows(tokens, unique) {
  return tokens.flatMap((open, start) => {
    if (open.type !== 'tr_open' || tokens[start + 1].type !== 'td_open') return [];
    const { cells, end } = rowAt(tokens, start);
    const [, key] = /^`([\w.-]+)`$/.exec(cells[0].content) ?? [];
    if (!key) return [];
    const anchor = unique(key);
    open.attrSet('data-anchor', anchor);
    return { key, anchor, cells, start, end };
  });
}

/** A table with more text than this in one row is unreadable in a phone's columns. */
const MAX_NARROW_ROW = 90;

/**
 * Gives each cell its column's heading, and marks the tables whose rows a phone shows as labelled lines.
 * @param {Token[]} tokens
 */
function labelCells(tokens) {
  let table = tokens[0];
  /** @type {string[]} */
  let labels = [];
  for (const [start, token] of tokens.entries()) {
    if (token.type === 'table_open') table = token;
    if (token.type !== 'tr_open') continue;
    const { cells, end } = rowAt(tokens, start);
    const texts = cells.map(plainText);
    if (tokens[start + 1].type === 'th_open') labels = texts;
    if (texts.join('').length > MAX_NARROW_ROW) table.attrSet('class', 'is-wide');
    for (const [column, cell] of tokens.slice(start, end).filter(isCell).entries()) {
      cell.attrSet('data-label', labels[column]);
      // An empty heading cell would have nothing to read out.
      if (cell.type === 'th_open' && !labels[column]) tokens[tokens.indexOf(cell) + 2].tag = cell.tag = 'td';
    }
  }
}

/** @param {Token} token */
const isCell = ({ type }) => type === 'td_open' || type === 'th_open';
