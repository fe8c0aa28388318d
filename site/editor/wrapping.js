// Long lines wrap. What wraps hangs under its own line, so that it looks like no new key or statement.

import { Decoration, EditorView } from '@codemirror/view';

const HANG = 4;
const DEEPEST = 24;

const hanging = EditorView.decorations.of(({ state: { doc }, viewport }) => {
  const marks = [];
  for (let n = doc.lineAt(viewport.from).number; n <= doc.lineAt(viewport.to).number; n++) {
    const { from, text } = doc.line(n);
    const hang = Math.min(DEEPEST, text.search(/[^ ]|$/) + HANG);
    marks.push(Decoration.line({ attributes: { style: `--hang: ${hang}ch` } }).range(from));
  }
  return Decoration.set(marks);
});

export const wrapping = [EditorView.lineWrapping, hanging];
