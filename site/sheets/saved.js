// The list of files, examples and links whose text this browser keeps.

import { h } from 'preact';
import { sheet } from '../state.js';
import { removeSheet, savedSheets } from './sheets.js';

export function SavedSheets() {
  const saved = savedSheets.value;
  if (saved.length === 0) return null;
  return h(
    'details',
    { class: 'saved' },
    h('summary', { class: 'label' }, `Saved in this browser (${saved.length})`),
    h(
      'ul',
      { class: 'examples' },
      saved.map(({ id, kind, name, title }) =>
        h(
          'li',
          { key: id },
          h(
            'a',
            {
              href: `#/${kind}/${encodeURIComponent(name)}`,
              'aria-current': id === sheet.value.id ? 'true' : undefined,
            },
            title,
          ),
          h(
            'button',
            {
              type: 'button',
              class: 'quiet',
              'aria-label': `Remove ${title}`,
              onClick: () => removeSheet(id, title),
            },
            'Remove',
          ),
        ),
      ),
    ),
  );
}
