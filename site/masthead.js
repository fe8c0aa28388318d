// The ways around the page: the masthead, and the tabs of a phone's bottom sheet.

import { h } from 'preact';
import { RunButton } from './run-button.js';
import { Share } from './share/dialog.js';
import { panel, problems, route } from './state.js';

export function Masthead() {
  const inCourse = route.value.startsWith('/course');
  return h(
    'header',
    { class: 'masthead' },
    h('h1', null, 'Biplane'),
    h('p', null, 'What a dataflow DAG really turns into'),
    h(
      'nav',
      { 'aria-label': 'Site' },
      h('a', { href: '#/', 'aria-current': inCourse ? undefined : 'page' }, 'Playground'),
      h('a', { href: '#/course', 'aria-current': inCourse ? 'page' : undefined }, 'Course'),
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
        label,
        id === 'text' &&
          problems.value.length > 0 &&
          h('span', { class: 'error' }, ` (${problems.value.length})`),
      );
    }),
    h(RunButton, null),
  );
}
