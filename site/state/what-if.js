// Whether the open document is still the job whose run it observed, or a what-if.

import { computed, signal } from '@preact/signals';
import { activeDocument } from './documents.js';

/** The text that each document had before a proposal was first applied to it, by id. */
const beforeProposals = signal(/** @type {Record<string, string | undefined>} */ ({}));

/** Call it before a proposal changes the open document. */
export function rememberUnedited() {
  const { id, text } = activeDocument.peek();
  beforeProposals.value = { [id]: text, ...beforeProposals.peek() };
}

/** The user writes a draft or a file, observed counts included, so only a proposal makes a what-if of those. */
export const isWhatIf = computed(() => {
  const { id, kind, text, original, editedBySender } = activeDocument.value;
  if (editedBySender) return true;
  // An import or a link is saved only once it is edited, so one without an original counts as edited.
  if (kind === 'import' || kind === 'link') return text !== original;
  return text !== (original ?? beforeProposals.value[id] ?? text);
});

/** Whether the document came from elsewhere and nobody has changed it. */
export const isUntouched = computed(() => activeDocument.value.original !== undefined && !isWhatIf.value);
