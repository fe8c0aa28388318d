// The bar above the playground: what the page is for, and where to go next.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { isDeclared } from '../dag/labels.js';
import { plan } from '../dag/state.js';
import { activeDocument } from '../state/documents.js';
import { EXAMPLES, linkToJob } from '../state/routes.js';

/** Whether a setting might change any count. */
const isTunable = computed(() => plan.value?.vertices.some((vertex) => !isDeclared(vertex)));
const documentId = computed(() => activeDocument.value.id);

export function Welcome() {
  const id = documentId.value;
  const isDraft = id === 'draft';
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
      'nav',
      { 'aria-label': 'Playground' },
      isTunable.value && h('a', { class: 'button', href: linkToJob(id) }, 'Tune this job'),
      isDraft
        ? h('a', { class: 'button primary', href: '#/course/1' }, 'Start lesson 1')
        : h('a', { class: 'button', href: '#/' }, 'Back to your draft'),
      h('a', { class: 'button', href: EXAMPLES }, 'Examples'),
    ),
  );
}
