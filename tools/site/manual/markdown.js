// Parses a page of docs/, names its anchors, and renders it as HTML.

import MarkdownIt from 'markdown-it';
import { renderCode } from './code.js';
import { prepareTables } from './tables.js';
import { plainText } from './text.js';

/** @import { KeyedRow } from './tables.js' */
/** @typedef {ReturnType<typeof markdown.parse>[number]} Token */

/** @typedef {{level: number, text: string, anchor: string, start: number}} Heading It opens at token `start`. */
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
  code_inline(tokens, i) {
    const code = renderInlineCode(tokens[i].content);
    const href = tokens[i].attrGet('href');
    return href ? `<a class="manual-setting" href="${href}">${code}</a>` : code;
  },
});

/** Inline code up to this length stays on one line, so that a flag does not wrap at its hyphens. */
const MAX_UNBROKEN = 22;

/** Longer code wraps after a dot or before a capital too. @param {string} code */
function renderInlineCode(code) {
  if (code.length <= MAX_UNBROKEN) return `<code>${escapeHtml(code)}</code>`;
  const pieces = code.split(/(?<=\w\.)(?=[a-z])|(?<=[a-z]{3})(?=[A-Z])/);
  return `<code class="is-long">${pieces.map(escapeHtml).join('<wbr>')}</code>`;
}

/** @param {Token[]} tokens */
export const render = (tokens) => markdown.renderer.render(tokens, markdown.options, {});

/** @type {(name: string, text: string) => Page} */
export function parsePage(name, text) {
  const tokens = markdown.parse(text, {});
  const unique = uniqueNames();
  // Headings come first, so that they get the same anchors as on GitHub.
  const headings = anchorHeadings(tokens, unique);
  const rows = prepareTables(tokens, unique);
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
