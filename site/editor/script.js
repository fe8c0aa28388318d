// Highlights and indents the Starlark in "script: |" blocks. Its few kinds of token need no parser.

import { indentService } from '@codemirror/language';
import { StateField } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { outline } from '../state/yaml/outline.js';

const INDENT = 4;
const KEYWORDS = 'and break continue def elif else for if in lambda load not or pass return while';

/** Keyed by CodeMirror's token class names. The first match wins. */
const TOKENS = {
  comment: /#.*/,
  string: /"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?/,
  keyword: new RegExp(`\\b(?:${KEYWORDS.replaceAll(' ', '|')})\\b`),
  definition: /(?<=\bdef )\w+/,
  number: /\b(?:\d[\w.]*|True|False|None)\b/,
};
const GROUPS = Object.values(TOKENS).map(({ source }) => `(${source})`);
const TOKEN = new RegExp(GROUPS.join('|'), 'g');
const MARKS = Object.keys(TOKENS).map((kind) => Decoration.mark({ class: `tok-${kind}` }));

/** @param {import('@codemirror/state').Text} doc */
function findScripts(doc) {
  const text = doc.toString();
  const blocks = text.includes('script')
    ? outline(text).filter(({ kind, place }) => kind === 'block' && place?.key === 'script')
    : [];
  const marks = blocks.flatMap(({ text, from }) =>
    Array.from(text.matchAll(TOKEN), ({ index, 0: token, ...groups }) => {
      const mark = MARKS.find((_, i) => groups[i + 1] !== undefined) ?? MARKS[0];
      return mark.range(from + index, from + index + token.length);
    }),
  );
  return { blocks, marks: Decoration.set(marks) };
}

const scripts = StateField.define({
  create: ({ doc }) => findScripts(doc),
  update: (found, { docChanged, newDoc }) => (docChanged ? findScripts(newDoc) : found),
  provide: (field) => EditorView.decorations.from(field, ({ marks }) => marks),
});

const indentation = indentService.of(({ state, simulatedBreak }, offset) => {
  const end = simulatedBreak ?? state.doc.lineAt(offset).from - 1;
  const block = state.field(scripts).blocks.find(({ from, to }) => from < end && end <= to);
  if (!block) return undefined;
  const line = state.sliceDoc(state.doc.lineAt(end).from, end);
  const column = line.length - line.trimStart().length;
  const code = line.replace(TOKEN, (token, comment) => (comment ? '' : token)).trim();
  if (/[:([{]$/.test(code)) return column + INDENT;
  const margin = block.text.match(/^ *(?=\S)/m)?.[0].length ?? column;
  return /^(?:return|pass|break|continue)\b/.test(code) ? Math.max(margin, column - INDENT) : column;
});

export const scripting = [scripts, indentation];
