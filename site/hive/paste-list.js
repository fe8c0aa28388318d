// The pastes, those that were removed, and the edited jobs that this browser has saved.

import { h } from 'preact';
import { activeDocument } from '../state/documents.js';
import { linkToJob } from '../state/routes.js';
import { savedDocuments } from '../state/saved-documents.js';
import { button } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { Disclosure, Section } from './parts.js';
import { PasteEntry } from './paste-entry.js';
import { pastes, putBack, removals } from './pastes.js';

/** @param {{removal: import('./pastes.js').Removal}} props */
function Removed({ removal }) {
  const { gone } = removal;
  const isOne = gone.length === 1;
  return h(
    'p',
    { class: 'job-removed note' },
    isOne ? `${gone[0].name} was removed. ` : `${counted(gone.length, 'paste')} were removed. `,
    button(isOne ? 'Put it back' : 'Put them back', () => putBack(removal), { class: 'job-link' }),
  );
}

export const PasteList = () =>
  pastes.value.length > 0 &&
  h(
    'ul',
    { class: 'job-entries', 'aria-label': 'Pastes' },
    pastes.value.map((paste) => h(PasteEntry, { key: paste.name, paste })),
  );

export function Removals() {
  const [latest, ...earlier] = removals.value.map((removal) => h(Removed, { removal })).reverse();
  return [
    h('div', { 'aria-live': 'polite' }, latest),
    earlier.length > 0 && h(Disclosure, { label: 'Removed earlier' }, earlier),
  ];
}

export function SavedJobs() {
  const items = savedDocuments.value
    .filter(({ kind, id }) => kind === 'import' && id !== activeDocument.value.id)
    .map(({ id, title, detail }) => [
      h('a', { href: linkToJob(id) }, title),
      ' ',
      h('span', { class: 'note' }, detail),
    ]);
  return h(Section, { title: 'Edited jobs, saved in this browser', label: 'Edited jobs', items });
}
