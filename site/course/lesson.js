// A lesson: prose beside a scenario to try.

import { h } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { watchEvents } from '../dag/events/state.js';
import { activeDocument, openDocument } from '../state/documents.js';
import { button } from '../ui/controls.js';
import { Next, Prose } from './parts.js';
import { Reading } from './reading.js';
import { progress } from './saved.js';
import { LessonScreen } from './screens.js';
import { Restore, useTextPane } from './text.js';

/** @import { WatchedKind } from '../dag/events/state.js' */

/** Each lesson's scenario as the learner left it, by document id. It lasts as long as the tab. @type {Map<string, string>} */
const edited = new Map();

/** @param {{place: import('./address.js').Place}} props */
export function Lesson({ place }) {
  const { page, previous } = place;
  const { title, scenario = '', watch } = page;
  const id = `course/${page.id}`;
  useLayoutEffect(() => {
    openDocument({ id, kind: 'exercise', heading: 'Text', title, text: edited.get(id) ?? scenario });
    progress.markRead(page.id);
    return activeDocument.subscribe((open) => open.id === id && edited.set(id, open.text));
  }, []);

  const { shown, toggle } = useTextPane(page);
  const bar = h(
    'div',
    { class: 'course-actions' },
    watch && button('Watch the events', () => watchEvents(/** @type {WatchedKind} */ (watch))),
    toggle,
    h(Restore, { documentId: id, original: scenario }),
    h(
      'span',
      null,
      previous && h('a', { class: 'button', href: previous }, 'Previous'),
      h(Next, { place, primary: true }),
    ),
  );
  const reading = h(Reading, { place, bar }, h(Prose, { text: page.text }));
  return h(LessonScreen, { documentId: id, reading, scenario, showsText: shown });
}
