// The gallery of examples, and the documents that this browser has saved.

import { h } from 'preact';
import { activeDocument } from '../state/documents.js';
import { SavedDocuments } from './saved-list.js';

/**
 * @typedef {object} GalleryExample
 * @property {string} name
 * @property {string} title
 * @property {string} thumbnail An SVG that the build drew from the example's plan.
 */

/** @typedef {{title: string, examples: GalleryExample[]}} Topic */

/** @param {GalleryExample} example */
const Example = ({ name, title, thumbnail }) =>
  h(
    'li',
    null,
    h(
      'a',
      {
        href: `#/example/${name}`,
        'aria-current': activeDocument.value.id === `example/${name}` ? 'true' : undefined,
      },
      h('span', { class: 'thumbnail', dangerouslySetInnerHTML: { __html: thumbnail } }),
      h('span', null, title),
    ),
  );

export const Gallery = () =>
  h(
    'div',
    { class: 'page gallery' },
    h('h2', null, 'Examples'),
    h(
      'p',
      null,
      'Each opens in the playground, where you can edit it and run it. Your draft stays as it is.',
    ),
    h(SavedDocuments, null),
    GALLERY.map(({ title, examples }) =>
      h(
        'section',
        null,
        h('h3', { class: 'label' }, title),
        h('ul', { class: 'examples' }, examples.map(Example)),
      ),
    ),
  );
