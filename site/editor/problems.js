// The text's problems. The list lies over the foot of the editor, which keeps its size, and folds to one line.

import { signal } from '@preact/signals';
import { h } from 'preact';
import { checked } from '../state/current.js';
import { counted } from '../ui/format.js';
import { ProblemList } from '../ui/problems.js';

/** How much of the editor the list covers, in pixels. */
export const coveredHeight = signal(0);

/** @param {HTMLElement | null} element */
function measure(element) {
  if (!element) return undefined;
  const observer = new ResizeObserver(() => {
    coveredHeight.value = element.offsetHeight;
  });
  observer.observe(element);
  return () => {
    observer.disconnect();
    coveredHeight.value = 0;
  };
}

export function Problems() {
  const { problems } = checked.value;
  return h(
    'div',
    { class: 'text-problems', 'aria-live': 'polite', ref: measure },
    problems.length > 0 &&
      h(
        'details',
        { open: true },
        h('summary', { class: 'label' }, counted(problems.length, 'problem')),
        h(ProblemList, { label: 'Problems', ...checked.value }),
      ),
  );
}
