// Renders a fenced block, with its Copy button and, for a whole DAG or pipeline, a link to the playground.

import { deflateSync } from 'node:zlib';
import { yamlLanguage } from '@codemirror/lang-yaml';
import { classHighlighter, highlightCode } from '@lezer/highlight';
import { SHARE_PREFIX } from '../../../site/state/routes.js';

/** @typedef {(text: string) => string} Escape */

const CAPTIONS = new Map([
  ['sh', 'Shell'],
  ['console', 'Shell session'],
  ['yaml', 'YAML'],
  ['json', 'JSON'],
  ['sql', 'SQL'],
  ['go', 'Go'],
  ['python', 'Starlark'],
]);

/**
 * @param {string} code
 * @param {string} info What follows the opening fence: a language and options, as in "yaml in=dag".
 * @param {Escape} toHtml
 */
export function renderCode(code, info, toHtml) {
  const [language] = info.split(' ');
  const text = code.replace(/\n$/, '');
  const block = `<pre tabindex="0"><code>${highlight(text, language, toHtml)}</code></pre>`;
  const caption = CAPTIONS.get(language);
  // Anything else is a drawing or a program's output, which nobody pastes.
  if (!caption) return `<div class="manual-code">${block}</div>\n`;

  const copied = language === 'console' ? commandsOf(text) : text;
  const actions = [
    `<span>${caption}</span>`,
    isWholeFile(code, info) ? `<a href="${shareLink(code)}">Open in the playground</a>` : '',
    `<button type="button" aria-live="polite" data-copy="${toHtml(copied)}">Copy</button>`,
  ];
  return `<div class="manual-code"><div class="manual-code-bar">${actions.join('')}</div>${block}</div>\n`;
}

/** @param {string} line */
const isCommand = (line) => line.startsWith('$ ');

/** @param {string} session */
const commandsOf = (session) => session.split('\n').filter(isCommand).join('\n').replace(/^\$ /gm, '');

/**
 * tools/docs runs each YAML block without options as it stands, so it is a whole file. An exercise is one
 * too, but it has neither of these keys at its top.
 * @type {(code: string, info: string) => boolean}
 */
const isWholeFile = (code, info) => info === 'yaml' && /^(vertices:|kind: Pipeline$)/m.test(code);

/**
 * A link of version 1, which every release reads. The page's own encoder is asynchronous.
 * @param {string} text
 */
const shareLink = (text) =>
  `#${SHARE_PREFIX}1/${deflateSync(JSON.stringify({ text })).toString('base64url')}`;

/** @type {(text: string, language: string, toHtml: Escape) => string} */
function highlight(text, language, toHtml) {
  if (language === 'console') {
    const lines = text.split('\n').map((line) => (isCommand(line) ? `<b>${toHtml(line)}</b>` : toHtml(line)));
    return lines.join('\n');
  }
  // JSON is YAML too.
  if (language !== 'yaml' && language !== 'json') return toHtml(text);
  let html = '';
  /** @type {(piece: string, classes?: string) => void} */
  const put = (piece, classes) => {
    html += classes ? `<span class="${classes}">${toHtml(piece)}</span>` : toHtml(piece);
  };
  highlightCode(text, yamlLanguage.parser.parse(text), classHighlighter, put, () => put('\n'));
  return html;
}
