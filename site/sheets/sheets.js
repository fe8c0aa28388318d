// Opens the sheet that the URL names, and saves the draft, examples and files as they are edited.
// An example or a file lies over the draft, so the browser's Back button undoes opening it.

import { effect, untracked } from '@preact/signals';
import { opening } from '../opening.js';
import { draft, notify, openSheet, route, setText, sheet } from '../state.js';
import { download } from './download.js';
import { keyOf, load, save } from './storage.js';

/** @import { Sheet } from '../state.js' */

/** The latest text of each sheet that has been open, which serves when storage does not. @type {Map<string, string>} */
const texts = new Map();

export function startSheets() {
  draft.value = { ...draft.value, text: recall('draft', opening.examples[0].text) };
  effect(() => {
    const path = route.value;
    untracked(() => follow(path));
  });
  effect(() => keep(sheet.value));
  addEventListener('storage', adoptFromOtherTab);
}

/** @param {string} name */
const example = (name) => opening.examples.find((candidate) => candidate.name === name);

/**
 * Returns the text that Reset gives a sheet, if it has one.
 * @param {Sheet} of
 */
export function originalText({ kind, id }) {
  if (kind === 'draft') return opening.examples[0].text;
  return kind === 'example' ? example(id.slice('example/'.length))?.text : undefined;
}

/** @param {string} path */
function follow(path) {
  // The course opens its own sheets.
  if (path.startsWith('/course')) return;
  const [, kind, ...rest] = path.split('/');
  const name = new URLSearchParams(`name=${rest.join('/')}`).get('name') ?? '';
  notify('route', null);
  if (kind !== 'example' && kind !== 'file') return openSheet(null);

  const id = `${kind}/${name}`;
  const original = kind === 'example' ? example(name) : undefined;
  const text = recall(id, original?.text);
  if (text !== undefined) return openSheet({ id, kind, title: original?.title ?? name, text });
  openSheet(null);
  notify('route', { text: `The ${kind} “${name}” is not here to open, so this is your draft.` });
}

/**
 * Opens a file's text over the draft. It takes up storage only once it is edited. An earlier file of
 * that name stays one Undo away.
 * @param {string} name
 * @param {string} text
 */
export function openText(name, text) {
  const id = `file/${name}`;
  openSheet({ id, kind: 'file', title: name, text: recall(id, text) });
  setText(text);
  location.hash = `/file/${encodeURIComponent(name)}`;
}

/**
 * @template {string | undefined} Fallback
 * @param {string} id
 * @param {Fallback} fallback
 * @returns {string | Fallback}
 */
function recall(id, fallback) {
  const text = texts.get(id) ?? read(id) ?? fallback;
  if (text === undefined) return fallback;
  texts.set(id, text);
  return text;
}

/** @param {string} id */
function read(id) {
  try {
    const { text, unreadable } = load(localStorage, id);
    if (unreadable !== undefined) {
      notify('unreadable', {
        text: 'Your saved text is damaged, or comes from a newer Biplane. It stays in this browser’s storage.',
        action: { label: 'Download it', perform: () => download('biplane-saved.txt', unreadable) },
      });
    }
    return text;
  } catch {
    // Storage is switched off, which the first edit reports.
    return undefined;
  }
}

/** @param {Sheet} edited */
function keep({ id, kind, text }) {
  if (kind === 'exercise' || texts.get(id) === text) return;
  texts.set(id, text);
  try {
    save(localStorage, id, text);
    notify('storage', null);
  } catch {
    notify('storage', {
      text: 'This browser’s storage is full or switched off, so your latest changes are not saved.',
      action: { label: 'Save as a file', perform: () => download('dag.yaml', text) },
    });
  }
}

/**
 * Takes over another tab's edit, as a step that can be undone, so that neither overwrites the other.
 * @param {StorageEvent} event
 */
function adoptFromOtherTab({ key }) {
  const id = [...texts.keys()].find((known) => keyOf(known) === key);
  const text = id && read(id);
  if (!id || text === undefined) return;
  texts.set(id, text);
  if (id === sheet.peek().id) setText(text);
  else if (id === 'draft') draft.value = { ...draft.peek(), text };
}
