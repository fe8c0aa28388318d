// The symptom index: from an error or a surprise to a DAG that shows it, and on to its cure.

import { Fragment, h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call } from '../engine/engine.js';
import { openDocument, setText } from '../state/documents.js';
import { button, valueIn } from '../ui/controls.js';
import { useLoaded } from '../ui/use-loaded.js';
import { linkTo, pagesOf } from './address.js';
import { Entry } from './map.js';
import { Failure, Heading, Phrase, Prose } from './parts.js';
import { RUNGS } from './progress.js';
import { progress } from './saved.js';

/** @import { Course } from '../../build/engine.js' */

/** @param {string} text */
const wordsOf = (text) => text.toLowerCase().match(/\p{L}{2,}/gu) ?? [];

/** @param {{course: Course}} props */
export function Symptoms({ course }) {
  const [sought, seek] = useState('');
  const all = pagesOf(course).filter(({ symptom }) => symptom);
  // A pasted log line has its own names and numbers, so the symptoms that share most words match.
  const words = [...new Set(wordsOf(sought))];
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
    h('p', null, 'Each leads to a broken DAG or pipeline that you can run, and to its cure.'),
    h(
      'label',
      { class: 'course-field note' },
      'Paste an error, or type a word',
      h('input', {
        type: 'search',
        value: sought,
        onInput: (/** @type {Event} */ event) => seek(valueIn(event)),
      }),
    ),
    h('p', { class: 'note', role: 'status' }, `${found.length} of ${all.length} shown.`),
    h(
      'ul',
      { class: 'course-pages' },
      found.map((page) =>
        h(Entry, {
          page,
          href: linkTo(page.id, 0, 'symptoms'),
          title: h(Phrase, { text: page.symptom ?? '' }),
          note: page.title,
        }),
      ),
    ),
  );
}

/** @param {{place: import('./address.js').Place}} props */
export function Symptom({ place: { page } }) {
  const [told, setTold] = useState(false);
  const {
    value: sheet,
    error,
    retry,
  } = useLoaded(() => call('deal', { text: page.text, hints: told ? RUNGS : 0 }), [told]);
  const [, rule, solution] = sheet?.hints ?? [];
  const cure = useRef(/** @type {HTMLElement | null} */ (null));
  useEffect(() => {
    if (!sheet) return;
    const { scenario: text, mask } = sheet;
    openDocument({
      id: `symptom/${page.id}`,
      kind: 'exercise',
      title: page.title,
      text,
      extra: solution ? {} : { mask },
    });
    cure.current?.focus();
  }, [sheet]);

  function tell() {
    progress.update(page.id, 0, () => ({ hints: RUNGS }));
    setTold(true);
  }

  const cured = sheet?.mended;
  return h(
    'article',
    null,
    h(Heading, { text: page.title }),
    h('blockquote', { class: 'course-symptom' }, h(Phrase, { text: page.symptom ?? '' })),
    error && h(Failure, { text: error.message, retry }),
    sheet && h(Prose, { text: sheet.prompt }),
    solution
      ? [
          h('h3', { ref: cure, tabIndex: -1 }, 'The cure'),
          h(Prose, { text: rule }),
          h(Prose, { text: solution }),
        ]
      : h('p', { class: 'course-aside note' }, 'Showing the cure marks these numbers as seen, not solved.'),
    h(
      'div',
      { class: 'course-bar course-actions' },
      !solution && button('Show the cure', tell),
      sheet &&
        cured && [
          button('Apply the cure', () => setText(cured)),
          button('Break it again', () => setText(sheet.scenario)),
        ],
      h('a', { class: 'button', href: linkTo(page.id) }, solution ? 'Exercise' : 'Mend it yourself'),
    ),
  );
}
