// The search field. While it has a query, its results take the place of the contents.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { showPane } from '../state/panes.js';
import { button, valueIn } from '../ui/controls.js';
import { counted } from '../ui/format.js';
import { useLoaded } from '../ui/use-loaded.js';
import { linkTo } from './address.js';
import { snippet, splitAtMatches } from './highlight.js';
import { createSearch } from './search-index.js';

/** @import { Result, SearchFunction } from './search-index.js' */

/** It outlives the screen, so that the results are still there after a visit to an example or a lesson. */
const query = signal('');

/** The result that was opened last, whose words its page marks. */
export const openedMatch = signal(/** @type {{page: string, match: RegExp} | null} */ (null));

/** @type {SearchFunction | undefined} */
let loaded;

export async function loadSearch() {
  if (loaded) return loaded;
  const entries = await (await fetch(new URL(SEARCH_FILE, import.meta.url))).json();
  loaded ??= createSearch(entries);
  return loaded;
}

/** @param {{children?: import('preact').ComponentChildren}} props The children show while there is no query. */
export function Search({ children }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const text = query.value.trim();
  const [isWanted, setWanted] = useState(text !== '');
  const { value: search, error, retry } = useLoaded(async () => isWanted && loadSearch(), [isWanted]);
  const found = useMemo(() => (search && text ? search(text) : null), [search, text]);
  const results = found?.results ?? [];
  const [active, setActive] = useState(0);
  useShortcut(field);

  // Enter may come before the search has loaded. It then opens the first result when there is one.
  const [isEntered, setEntered] = useState(false);
  useLayoutEffect(() => {
    if (!isEntered || !found) return;
    setEntered(false);
    document.getElementById(resultId(active))?.click();
  }, [isEntered, found]);

  /** @param {string} value */
  function setQuery(value) {
    query.value = value;
    if (value === '') openedMatch.value = null;
    setActive(0);
    setEntered(false);
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === 'Escape') setQuery('');
    else if (event.key === 'Enter') setEntered(true);
    else if (step && results.length > 0) setActive((active + step + results.length) % results.length);
    else return;
    event.preventDefault();
  }

  const input = h('input', {
    ref: field,
    type: 'search',
    role: 'combobox',
    value: query.value,
    placeholder: 'Search the manual',
    'aria-label': 'Search the manual',
    'aria-keyshortcuts': 'Control+K Meta+K',
    'aria-autocomplete': 'list',
    'aria-expanded': results.length > 0,
    'aria-controls': 'manual-results',
    'aria-activedescendant': results.length > 0 ? resultId(active) : undefined,
    autocomplete: 'off',
    autocapitalize: 'off',
    spellcheck: false,
    onFocus: () => setWanted(true),
    onInput: (/** @type {Event} */ event) => setQuery(valueIn(event)),
    onKeyDown,
  });
  function clear() {
    setQuery('');
    field.current?.focus();
  }
  const status = error ? ['The search could not be loaded. ', button('Try again', retry)] : describe(found);
  return h(
    'div',
    { class: 'manual-side' },
    h(
      'div',
      { class: 'manual-search', role: 'search' },
      input,
      text ? button('×', clear, { class: 'quiet', 'aria-label': 'Clear the search' }) : h(ShortcutHint, null),
    ),
    h('p', { class: 'note', role: 'status' }, text && status),
    results.length > 0 && h(Results, { results, active, onOpen: setActive }),
    !text && children,
  );
}

/** @param {ReturnType<SearchFunction> | null} found */
function describe(found) {
  if (!found) return 'Loading the search…';
  if (found.results.length === 0) return 'Nothing found. Try fewer words, or a part of a name.';
  if (found.isApproximate) return 'No exact match. These are the closest.';
  const all = counted(found.total, 'result');
  return found.total > found.results.length ? `The best ${found.results.length} of ${all}` : all;
}

const ShortcutHint = () =>
  h('kbd', { 'aria-hidden': true }, /Mac|iPad/.test(navigator.userAgent) ? '⌘ K' : 'Ctrl K');

/** @param {{current: HTMLInputElement | null}} field */
function useShortcut(field) {
  useEffect(() => {
    /** @param {KeyboardEvent} event */
    function onKeyDown(event) {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      showPane('contents');
      // By the next frame, the pane is shown.
      requestAnimationFrame(() => {
        field.current?.focus();
        field.current?.select();
      });
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
}

/** @param {number} index */
const resultId = (index) => `manual-result-${index}`;

/** @type {(text: string, match: RegExp) => import('preact').ComponentChildren} */
const marked = (text, match) =>
  splitAtMatches(text, match).map((piece, i) => (i % 2 ? h('mark', null, piece) : piece));

/** @param {{results: Result[], active: number, onOpen: (index: number) => void}} props */
function Results({ results, active, onOpen }) {
  useLayoutEffect(() => {
    document.getElementById(resultId(active))?.scrollIntoView({ block: 'nearest' });
  }, [results, active]);
  return h(
    'div',
    { id: 'manual-results', class: 'manual-results', role: 'listbox', 'aria-label': 'Results' },
    results.map(({ entry: { page, anchor, title, path, text }, match }, i) =>
      h(
        'a',
        {
          id: resultId(i),
          role: 'option',
          href: linkTo(page, anchor),
          'aria-selected': i === active,
          onClick() {
            openedMatch.value = { page, match };
            onOpen(i);
          },
        },
        h('strong', null, marked(title, match)),
        ' ',
        h('small', null, path),
        ' ',
        h('span', null, marked(snippet(text, match), match)),
      ),
    ),
  );
}
