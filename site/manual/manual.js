// The manual's screen: contents and search, beside the page that the route names.

import { h } from 'preact';
import { route } from '../state/routes.js';
import { Workspace } from '../ui/panes/workspace.js';
import { locate } from './address.js';
import { Contents } from './contents.js';
import { Reader } from './reader.js';
import { Search } from './search.js';

/** @param {{manual: import('./types.js').Manual}} props */
export function ManualScreen({ manual }) {
  const { name, anchor } = locate(route.value);
  const contents = h(Search, null, h(Contents, { topics: manual.contents, current: name }));
  return h(Workspace, {
    name: 'manual',
    first: 'reading',
    columns: [
      { size: 21, min: 264, panes: [{ id: 'contents', label: 'Contents and search', content: contents }] },
      { min: 400, panes: [{ id: 'reading', label: 'Page', content: h(Reader, { manual, name, anchor }) }] },
    ],
  });
}
