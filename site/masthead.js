// The ways around the page: the masthead, and the tabs of a phone's bottom sheet.

import { h } from 'preact';
import { isJobRoute, JOB } from './job/address.js';
import { RunButton } from './run-button.js';
import { Share } from './share/dialog.js';
import { panel, problems, route } from './state.js';

const PARTS = [
  ['#/', 'Playground'],
  ['#/course', 'Course'],
  [JOB, 'Your job'],
];

export function Masthead() {
  const here = route.value.startsWith('/course') ? '#/course' : isJobRoute(route.value) ? JOB : '#/';
  return h(
    'header',
    { class: 'masthead' },
    h('h1', null, 'Biplane'),
    h('p', null, 'What a dataflow DAG really turns into'),
    h(
      'nav',
      { 'aria-label': 'Site' },
      PARTS.map(([href, label]) =>
        h('a', { href, 'aria-current': href === here ? 'page' : undefined }, label),
      ),
    ),
    h(Share, null),
  );
}

const PANELS = /** @type {const} */ ([
  ['lesson', 'Lesson'],
  ['text', 'Text'],
  ['details', 'Details'],
]);

/** Pressing the open panel's tab folds the sheet, which leaves the screen to the figure. */
export function PanelTabs() {
  return h(
    'nav',
    { class: 'panel-tabs', 'aria-label': 'Panels' },
    PANELS.map(([id, label]) => {
      const open = panel.value === id;
      const onClick = () => {
        panel.value = open ? null : id;
      };
      return h(
        'button',
        { type: 'button', 'aria-expanded': open, 'aria-controls': id, onClick },
        id === 'lesson' && isJobRoute(route.value) ? 'Job' : label,
        id === 'text' &&
          problems.value.length > 0 &&
          h('span', { class: 'error' }, ` (${problems.value.length})`),
      );
    }),
    h(RunButton, null),
  );
}
