// The list of files, examples and links whose text this browser keeps.

import { h } from 'preact';
import { activeDocument } from '../state/documents.js';
import { removeDocument, savedDocuments } from '../state/saved-documents.js';
import { button } from '../ui/controls.js';

export function SavedDocuments() {
  const saved = savedDocuments.value;
  if (saved.length === 0) return null;
  const items = saved.map(({ id, kind, name, title }) => {
    const href = `#/${kind}/${encodeURIComponent(name)}`;
    return h(
      'li',
      { key: id },
      h('a', { href, 'aria-current': id === activeDocument.value.id ? 'true' : undefined }, title),
      button('Remove', () => removeDocument(id, title), { class: 'quiet', 'aria-label': `Remove ${title}` }),
    );
  });
  return h(
    'details',
    { class: 'saved' },
    h('summary', { class: 'label' }, `Saved in this browser (${saved.length})`),
    h('ul', { class: 'examples' }, items),
  );
}
