// The state of the Undo and Redo buttons, which exist before CodeMirror has loaded.

import { signal } from '@preact/signals';

export const canUndo = signal(false);
export const canRedo = signal(false);
