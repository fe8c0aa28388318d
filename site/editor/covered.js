// The problem list lies over the foot of the editor. This keeps the text and the cursor clear of it.

import { EditorView, ViewPlugin } from '@codemirror/view';
import { effect } from '@preact/signals';
import { coveredHeight } from './problems.js';

export const covered = [
  EditorView.scrollMargins.of(() => ({ bottom: coveredHeight.peek() })),
  ViewPlugin.define((view) => ({
    destroy: effect(() => {
      view.scrollDOM.style.setProperty('--covered', `${coveredHeight.value}px`);
      // A view cannot be dispatched to while it is being updated.
      if (view.hasFocus) queueMicrotask(() => view.dispatch({ scrollIntoView: true }));
    }),
  })),
];
