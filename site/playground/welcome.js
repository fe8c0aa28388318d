// The first screen's links: to the course, to importing a job, and to the examples.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { isDeclared } from '../dag/labels.js';
import { plan } from '../dag/state.js';
import { opening } from '../engine/opening.js';
import { activeDocument } from '../state/documents.js';
import { JOB, linkToJob } from '../state/routes.js';
import { SavedDocuments } from './saved-list.js';

/**
 * One topic is open at a time, so that the editor stays in view.
 * @param {{title: string, names: string[], current?: string}} props
 */
function Topic({ title, names, current }) {
  const items = names.map((name) => {
    const link = { href: `#/example/${name}`, 'aria-current': name === current ? 'true' : undefined };
    return h('li', null, h('a', link, opening.examples.find((example) => example.name === name)?.title));
  });
  return h(
    'details',
    { class: 'topic', name: 'topic', open: names.includes(current ?? opening.examples[0].name) },
    h('summary', null, title, ' ', h('span', { class: 'note' }, names.length)),
    h('ol', { class: 'examples' }, items),
  );
}

/** Whether a setting might change any count. */
const isTunable = computed(() => plan.value?.vertices.some((vertex) => !isDeclared(vertex)));

export function Welcome() {
  const { id, kind } = activeDocument.value;
  const current = kind === 'example' ? id.slice('example/'.length) : undefined;
  const topics = opening.topics.map((topic) => h(Topic, { ...topic, current }));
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
      ' that Apache Tez, Hive or Numaflow makes of it.',
    ),
    h(
      'p',
      { class: 'welcome-links' },
      h('a', { class: 'button primary', href: '#/course/1' }, 'Start lesson 1'),
      isTunable.value
        ? h('a', { class: 'button', href: linkToJob(id) }, 'Tune this job')
        : kind === 'draft' && h('a', { class: 'button', href: JOB }, 'Bring your own job'),
      kind !== 'draft' && h('a', { class: 'button', href: '#/' }, 'Back to your draft'),
    ),
    h(SavedDocuments, null),
    h('h2', { class: 'label' }, 'Examples'),
    h('div', null, topics),
  );
}
