// The page's layout. The build prerenders it under Node, so no view may use browser APIs while it renders.

import { computed } from '@preact/signals';
import { Fragment, h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { LazyCourse } from '../course/lazy.js';
import { TextPanel } from '../editor/panel.js';
import { divertPaste, LazyJob } from '../hive/lazy.js';
import { Welcome } from '../playground/welcome.js';
import { current } from '../state/current.js';
import { activeDocument } from '../state/documents.js';
import { isCourseRoute, isJobRoute, panel, route } from '../state/routes.js';
import { chooseFile } from './files.js';
import { Header, PanelTabs } from './header.js';
import { Notices } from './notices.js';

const openKind = computed(() => current.value.kind);
const documentId = computed(() => activeDocument.value.id);

function Lesson() {
  const isJob = isJobRoute(route.value);
  const View = isJob ? LazyJob : isCourseRoute(route.value) ? LazyCourse : Welcome;
  return h(
    'section',
    { id: 'lesson', class: 'lesson', 'aria-label': isJob ? 'Your job' : 'Lesson' },
    h(View, null),
  );
}

export function Page() {
  const kind = openKind.value;
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  // Opening another document scrolls the figure and the inspector back to the top.
  useLayoutEffect(() => {
    for (const view of main.current?.querySelectorAll('.stage, .plan-panel, .inspector') ?? [])
      view.scrollTo(0, 0);
  }, [documentId.value]);
  if (!kind) return null;
  return h(
    Fragment,
    null,
    h(Header, null),
    h(
      'main',
      { 'data-panel': panel.value ?? 'none', ref: main },
      h(Notices, null),
      h(
        'div',
        { class: 'sidebar' },
        h(Lesson, null),
        h(TextPanel, { onOpen: chooseFile, onPaste: divertPaste }),
      ),
      h('div', { class: 'stage' }, h(kind.PlanPanel, null), h(kind.Timeline, null)),
      h(PanelTabs, null),
      h(kind.Inspector, null),
    ),
  );
}
