// The undo history, as buttons see it before and after CodeMirror has loaded.

import { signal } from '@preact/signals';

export const canUndo = signal(false);
export const canRedo = signal(false);
