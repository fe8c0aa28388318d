import { h } from 'preact';
import { useEffect } from 'preact/hooks';
import { openDocument } from '../state/documents.js';
import { Heading, Next, Prose } from './parts.js';
import { progress } from './saved.js';

/** @param {{place: import('./address.js').Place}} props */
export function Lesson({ place }) {
  const { page } = place;
  useEffect(() => {
    const { id, title, scenario: text = '' } = page;
    openDocument({ id: `course/${id}`, kind: 'exercise', heading: 'Try it', title, text });
    progress.markRead(page.id);
  }, [page]);
  return h(
    'article',
    null,
    h(Heading, { text: page.title }),
    h(Prose, { text: page.text }),
    h('div', { class: 'course-bar course-actions' }, h(Next, { place, primary: true })),
  );
}
