// The two ways on from the first screen: the course, and the examples as questions.

import { h } from 'preact';
import { opening } from './opening.js';
import { sheet } from './state.js';

export function Welcome() {
  const { id, kind } = sheet.value;
  return h(
    'div',
    { class: 'welcome' },
    h(
      'p',
      null,
      'A job has two planes: the ',
      h('em', { class: 'logical' }, 'logical DAG'),
      ' that you write, and the ',
      h('em', { class: 'physical' }, 'physical plan'),
      ' of tasks and routes that Apache Tez makes of it.',
    ),
    h(
      'p',
      { class: 'ways' },
      h('a', { class: 'button primary', href: '#/course/1' }, 'Start lesson 1'),
      kind !== 'draft' && h('a', { class: 'button', href: '#/' }, 'Back to your draft'),
    ),
    h('h2', { class: 'label' }, 'Examples'),
    h(
      'ol',
      { class: 'examples' },
      opening.examples.map(({ name, title }) =>
        h(
          'li',
          null,
          h(
            'a',
            { href: `#/example/${name}`, 'aria-current': id === `example/${name}` ? 'true' : undefined },
            title,
          ),
        ),
      ),
    ),
  );
}
