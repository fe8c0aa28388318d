// Long lines wrap with a hanging indent, so that a continuation does not look like a new key or statement.

import { Decoration, EditorView } from '@codemirror/view';

const HANGING_INDENT = 4;
const MAX_INDENT = 24;

const hanging = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = [];
  for (let n = doc.lineAt(viewport.from).number; n <= doc.lineAt(viewport.to).number; n++) {
    const { from, text } = doc.line(n);
    const hang = Math.min(MAX_INDENT, text.search(/[^ ]|$/) + HANGING_INDENT);
    marks.push(Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from));
  }
  return Decoration.set(marks);
});

export const wrapping = [EditorView.lineWrapping, hanging];
