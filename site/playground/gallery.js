// The gallery of examples, and the documents that this browser has saved.

import { h } from 'preact';
import { opening } from '../engine/opening.js';
import { SavedDocuments } from './saved-list.js';

export const Gallery = () =>
  h(
    'div',
    { class: 'page gallery' },
    h('h2', null, 'Examples'),
    h(SavedDocuments, null),
    h(
      'ul',
      null,
      opening.examples.map(({ name, title }) => h('li', null, h('a', { href: `#/example/${name}` }, title))),
    ),
  );
