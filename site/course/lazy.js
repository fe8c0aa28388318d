// Stands in for the course's panel until its code arrives, which the first screen does not wait for.

import { h } from 'preact';
import { useLoaded } from './loaded.js';

export function LazyCourse() {
  const { value, error } = useLoaded(() => import('./course.js'), []);
  if (value) return h(value.CoursePanel, null);
  if (!error) return h('p', { class: 'note' }, 'Loading the course…');
  // A browser remembers a failed import, so only a reload tries it again.
  return h(
    'p',
    { role: 'alert' },
    'The course could not be loaded. ',
    h('button', { type: 'button', onClick: () => location.reload() }, 'Reload'),
  );
}
