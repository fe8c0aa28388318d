// What a link carries: the open document's text, selection, playhead and file names.

import { latestRun } from '../state/current.js';
import { activeDocument, source } from '../state/documents.js';
import { boundFiles } from '../state/missing-files.js';
import { playhead } from '../state/replay.js';
import { startRun } from '../state/runner.js';
import { select, selection } from '../state/selection.js';

/** @import { Shared } from './link.js' */

/** @returns {Shared} */
export function captureState() {
  const files = boundFiles.value;
  return {
    text: activeDocument.value.text,
    selection: selection.value ?? undefined,
    playhead: latestRun.value?.source.text === source.value.text ? playhead.value : undefined,
    files: files.length > 0 ? files : undefined,
  };
}

/** Restores a link's selection and playhead, once its text is the open document. @param {Shared} shared */
export async function restoreState(shared) {
  select(shared.selection ?? null);
  if (shared.playhead !== undefined) await startRun({ at: shared.playhead });
}
