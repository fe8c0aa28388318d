// The symptom index: from an error message or a surprising result to a DAG that reproduces it, and its fix.

import { Fragment, h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call } from '../engine/engine.js';
import { replaceText } from '../state/copies.js';
import { activeDocument, setText } from '../state/documents.js';
import { button, valueIn } from '../ui/controls.js';
import { RunButton } from '../ui/run-button.js';
import { useLoaded } from '../ui/use-loaded.js';
import { linkTo, pagesOf } from './address.js';
import { openScenario } from './edited.js';
import { Entry } from './entry.js';
import { Failure, Heading, Phrase, Prose } from './parts.js';
import { MAX_HINTS } from './progress.js';
import { Reading } from './reading.js';
import { progress } from './saved.js';
import { EditScreen } from './screens.js';

/** @import { Course } from '../../build/engine.js' */

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

/** @param {{course: Course}} props */
export function Symptoms({ course }) {
  const [query, setQuery] = useState('');
  const all = pagesOf(course).filter(({ symptom }) => symptom);
  // A pasted log line has its own names and numbers, so match the symptoms that share the most words.
  const words = [...new Set(wordsOf(query))];
  const scores = all.map(({ symptom, title }) => {
    const text = `${symptom} ${title}`.toLowerCase();
    return words.filter((word) => text.includes(word)).length;
  });
  const best = Math.max(Math.min(1, words.length), ...scores);
  const found = all.filter((_, i) => scores[i] === best);
  return h(
    Fragment,
    null,
    h(Heading, { text: 'Symptoms' }),
    h(
      'p',
      { class: 'course-lead' },
      'Each leads to a broken DAG or pipeline that you can run, and to its fix.',
    ),
    h(
      'label',
      { class: 'course-field note' },
      'Paste an error, or type a word',
      h('input', {
        type: 'search',
        value: query,
        onInput: (/** @type {Event} */ event) => setQuery(valueIn(event)),
      }),
    ),
    h('p', { class: 'note', role: 'status' }, `${found.length} of ${all.length} shown.`),
    h(
      'ul',
      { class: 'course-pages is-symptoms' },
      found.map((page) =>
        h(Entry, {
          page,
          href: linkTo(page.id, 0, 'symptoms'),
          tag: '',
          title: h(Phrase, { text: page.symptom ?? '' }),
          note: page.title,
        }),
      ),
    ),
  );
}

/** @param {{place: import('./address.js').Place}} props */
export function Symptom({ place }) {
  const { page } = place;
  const id = `symptom/${page.id}`;
  const [hints, setHints] = useState(0);
  const { value: variant, error, retry } = useLoaded(() => call('deal', { text: page.text, hints }), [hints]);
  const [, rule, solution] = variant?.hints ?? [];
  const fixHeading = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!variant) return undefined;
    const extra = solution ? {} : { mask: variant.mask };
    fixHeading.current?.focus();
    return openScenario({ id, title: page.title, text: variant.scenario, extra });
  }, [variant]);

  function showFix() {
    progress.update(page.id, 0, () => ({ hints: MAX_HINTS }));
    setHints(MAX_HINTS);
  }

  const fixed = variant?.mended;
  /** Only the learner's own text needs a copy. @param {string} text */
  function switchTo(text) {
    if ([variant?.scenario, fixed].includes(activeDocument.peek().text)) setText(text);
    else replaceText(text);
  }

  const bar = h(
    'div',
    { class: 'course-actions' },
    !solution && button('Show the fix', showFix),
    fixed && button('Apply the fix', () => switchTo(fixed)),
    fixed && button('Break it again', () => switchTo(variant.scenario)),
    h(
      'span',
      null,
      h('a', { class: 'button', href: linkTo(page.id) }, solution ? 'Exercise' : 'Fix it yourself'),
    ),
  );
  const reading = h(
    Reading,
    { place, bar },
    h('blockquote', { class: 'course-symptom' }, h(Phrase, { text: page.symptom ?? '' })),
    h(Failure, { error, retry }),
    variant && h(Prose, { text: variant.prompt }),
    solution
      ? [
          h('h3', { ref: fixHeading, tabIndex: -1 }, 'The fix'),
          h(Prose, { text: rule }),
          h(Prose, { text: solution }),
        ]
      : h('p', { class: 'course-aside note' }, 'Showing the fix marks these numbers as seen, not solved.'),
  );
  return h(EditScreen, { documentId: id, scenario: variant?.scenario, reading, action: h(RunButton, null) });
}
