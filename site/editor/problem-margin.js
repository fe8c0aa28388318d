// The list of problems lies over the foot of the editor, so the last lines must be able to scroll clear of it.

import { EditorView } from '@codemirror/view';

export const problemMargin = [
  EditorView.scrollMargins.of(({ dom }) => ({
    bottom: dom.closest('.text')?.querySelector('.text-problems')?.clientHeight ?? 0,
  })),
  // The list takes at most 40% of the window, or one line while it is folded.
  EditorView.theme({
    '.text:has(.text-problems > details:not([open])) & .cm-content': { paddingBottom: '48px' },
    '.text:has(.text-problems > [open]) & .cm-content': { paddingBottom: '40dvh' },
  }),
];
