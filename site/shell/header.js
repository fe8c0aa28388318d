// Navigation: the header, and the tabs of a phone's bottom sheet.

import { h } from 'preact';
import { Share } from '../share/dialog.js';
import { problems } from '../state/current.js';
import { isCourseRoute, isJobRoute, JOB, panel, route } from '../state/routes.js';
import { button } from '../ui/controls.js';
import { RunButton } from '../ui/run-button.js';

const LINKS = [
  ['#/', 'Playground'],
  ['#/course', 'Course'],
  [JOB, 'Your job'],
];

export function Header() {
  const here = isCourseRoute(route.value) ? '#/course' : isJobRoute(route.value) ? JOB : '#/';
  return h(
    'header',
    { class: 'header' },
    h('h1', null, 'Biplane'),
    h('p', null, 'What a dataflow DAG really turns into'),
    h(
      'nav',
      { 'aria-label': 'Site' },
      LINKS.map(([href, label]) =>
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

/** Pressing the open panel's tab collapses the bottom sheet, which gives the figure the whole screen. */
export function PanelTabs() {
  const errors = problems.value.length > 0 && h('span', { class: 'error' }, ` (${problems.value.length})`);
  return h(
    'nav',
    { class: 'panel-tabs', 'aria-label': 'Panels' },
    PANELS.map(([id, label]) => {
      const open = panel.value === id;
      const onClick = () => {
        panel.value = open ? null : id;
      };
      const name = id === 'lesson' && isJobRoute(route.value) ? 'Job' : label;
      return button([name, id === 'text' && errors], onClick, { 'aria-expanded': open, 'aria-controls': id });
    }),
    h(RunButton, null),
  );
}
