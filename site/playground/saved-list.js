// The list of files, examples and links whose text this browser keeps.

import { h } from 'preact';
import { removeDocument, savedDocuments } from '../state/saved-documents.js';
import { button } from '../ui/controls.js';

export function SavedDocuments() {
  const saved = savedDocuments.value;
  if (saved.length === 0) return null;
  const items = saved.map(({ id, kind, name, title, detail }) =>
    h(
      'li',
      { key: id },
      h(
        'div',
        null,
        h('a', { href: `#/${kind}/${encodeURIComponent(name)}` }, title),
        h('p', { class: 'note' }, detail),
      ),
      button('Remove', () => removeDocument(id, title), { class: 'quiet', 'aria-label': `Remove ${title}` }),
    ),
  );
  return h(
    'section',
    { class: 'saved', 'aria-labelledby': 'saved-title' },
    h('h3', { id: 'saved-title', class: 'label' }, `Saved in this browser (${saved.length})`),
    h('ul', null, items),
  );
}
