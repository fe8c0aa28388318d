// The document that the report is about: the DAG file imported from the pastes, or any other.

import { computed, effect, signal, untracked } from '@preact/signals';
import { activeDocument, openDocument } from '../state/documents.js';
import { isPastedJobRoute, route } from '../state/routes.js';
import { importedDocument, originalText } from '../state/saved-documents.js';
import { imported } from './pastes.js';

/** Whether the route is that of the pasted job, as opposed to another document. */
export const followsPastes = computed(() => isPastedJobRoute(route.value));

/** The import that the report is about, or null if it is about another document. */
export const pastedJob = computed(() => (followsPastes.value ? imported.value : null));

const importedText = computed(() => imported.value?.text);

/** The id of the last edited import that a change of the pastes replaced. */
export const replacedId = signal('');

effect(() => {
  if (!followsPastes.value) return;
  const text = importedText.value;
  untracked(() => {
    const last = activeDocument.value;
    const next = text === undefined ? null : importedDocument(text);
    if (last.kind === 'import' && last.id !== next?.id && last.text !== originalText(last))
      replacedId.value = last.id;
    openDocument(next);
  });
});

/** The text that each document had before a proposal was first applied to it, by id. */
const beforeProposals = signal(/** @type {Record<string, string | undefined>} */ ({}));

/** Call it before a proposal changes the open document. */
export function rememberUnedited() {
  const { id, text } = activeDocument.peek();
  beforeProposals.value = { [id]: text, ...beforeProposals.peek() };
}

/**
 * Whether the document is a what-if, and so not the job whose run it observed. The user writes a draft or
 * a file, observed counts included, so only a proposal makes a what-if of those.
 */
export const isEdited = computed(() => {
  const open = activeDocument.value;
  // An import is saved only once it is edited, so one without an original counts as edited.
  if (open.kind === 'import') return open.text !== originalText(open);
  const original = open.kind === 'draft' ? undefined : originalText(open);
  return open.text !== (original ?? beforeProposals.value[open.id] ?? open.text);
});
