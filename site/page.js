// The page: fixed places for the views. The build draws it too, so no view may need a browser to render.

import { computed } from '@preact/signals';
import { Fragment, h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { LazyCourse } from './course/lazy.js';
import { TextPanel } from './editor/panel.js';
import { Inspector } from './inspector/inspector.js';
import { isJobRoute } from './job/address.js';
import { LazyJob } from './job/lazy.js';
import { Masthead, PanelTabs } from './masthead.js';
import { Notices } from './notices.js';
import { pipelineViews } from './pipeline/lazy.js';
import { Plate } from './plate.js';
import { panel, pipelined, route, sheet } from './state.js';
import { Timeline } from './timeline/timeline.js';
import { Welcome } from './welcome.js';

const showsPipeline = computed(() => pipelined.value !== null);
const sheetId = computed(() => sheet.value.id);

function Lesson() {
  if (isJobRoute(route.value))
    return h('section', { id: 'lesson', class: 'lesson', 'aria-label': 'Your job' }, h(LazyJob, null));
  const view = route.value.startsWith('/course') ? LazyCourse : Welcome;
  return h('section', { id: 'lesson', class: 'lesson', 'aria-label': 'Lesson' }, h(view, null));
}

export function Page() {
  const views = (showsPipeline.value && pipelineViews.value) || { Plate, Timeline, Inspector };
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  // Another text starts at its top, however far the last one's figure and details were scrolled.
  useLayoutEffect(() => {
    for (const view of main.current?.querySelectorAll('.stage, .plate, .inspector') ?? [])
      view.scrollTo(0, 0);
  }, [sheetId.value]);
  return h(
    Fragment,
    null,
    h(Masthead, null),
    h(
      'main',
      { 'data-panel': panel.value ?? 'none', ref: main },
      h(Notices, null),
      h('div', { class: 'desk' }, h(Lesson, null), h(TextPanel, null)),
      h('div', { class: 'stage' }, h(views.Plate, null), h(views.Timeline, null)),
      h(PanelTabs, null),
      h(views.Inspector, null),
    ),
  );
}
