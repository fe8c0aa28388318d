// The plate: the figure under the engine's sentence about it, with Run.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Comparison, changed } from './comparison.js';
import { actionOf, connecting, connectTo, EDIT_KEY_HELP, setValue } from './editor/actions.js';
import { Tools } from './editor/tools.js';
import { Figure } from './figure/figure.js';
import { isDeclared } from './figure/labels.js';
import { ask } from './inspector/asking.js';
import { startRun, stopRun } from './runner.js';
import { DataFiles } from './sheets/data.js';
import {
  hover,
  links,
  plan,
  playhead,
  point,
  prediction,
  problems,
  running,
  select,
  selection,
  stale,
} from './state.js';
import { Progress } from './timeline/progress.js';
import { overlay } from './timeline/replay.js';

function RunButton() {
  const busy = running.value;
  return h(
    'button',
    {
      type: 'button',
      class: 'primary run',
      'data-busy': busy,
      disabled: stale.value,
      onClick: busy ? stopRun : startRun,
    },
    busy ? 'Stop' : 'Run',
  );
}

/**
 * The engine's sentence, with its total as a way to the steps behind it.
 * @param {string} summary
 */
function askableTotal(summary) {
  const [, before, total, after] = summary.match(/^(.*?)(\d[\d,]*)( (?:task|connection).*)$/) ?? [];
  if (!total) return summary;
  const onClick = () => ask(null, after.startsWith(' task') ? 'tasks' : 'connections');
  return [
    before,
    h('button', { type: 'button', class: 'asks', title: 'Why this number?', onClick }, total),
    after,
  ];
}

/** @param {{plan: {name?: string, summary: string} | null}} props */
export function PlateHead({ plan }) {
  return [
    h(
      'div',
      { role: 'status' },
      stale.value && plan
        ? h('p', { class: 'plate-name label error' }, 'Out of date: the last good plan')
        : h('p', { class: 'plate-name' }, plan?.name ?? 'The plan'),
    ),
    h(
      'div',
      { class: 'plate-head' },
      h('p', { class: 'summary', role: 'status' }, askableTotal(plan?.summary ?? '')),
      h(RunButton, null),
    ),
    h(Progress, null),
  ];
}

function Drawing() {
  if (!plan.value) {
    return h(
      'p',
      { class: 'blank' },
      stale.value ? 'There is no plan to draw until the text is mended.' : 'Planning…',
    );
  }
  return h(Figure, {
    plan: plan.value,
    links: links.value,
    stale: stale.value,
    problems: problems.value,
    selection: selection.value,
    hover: hover.value,
    prediction: prediction.value,
    overlay: overlay.value,
    onSelect: select,
    onHover: point,
    changed: changed.value,
    onAsk: ask,
    editing: {
      onCount: (name, tasks) => setValue({ name }, ['parallelism'], String(tasks)),
      actionOf,
      keyHelp: EDIT_KEY_HELP,
      onPress: connecting.value === null ? undefined : connectTo,
    },
  });
}

const Caption = () =>
  h(
    'p',
    { class: 'caption' },
    'Each vertex of the ',
    h('em', { class: 'logical' }, 'logical DAG'),
    ' is tied to its tasks in the ',
    h('em', { class: 'physical' }, 'physical plan'),
    prediction.value
      ? `. ${prediction.value.help}`
      : overlay.value
        ? '. At the playhead, a hatched task waits, a solid one works, and a ticked one is done.'
        : plan.value?.vertices.some(isDeclared)
          ? '. Press + or − to change a count, or select a task to see its routes.'
          : '. Select a vertex to see where its count comes from, or a task to see what it reads.',
  );

const replaying = computed(() => overlay.value !== null && playhead.value > 0);

export function Plate() {
  const plate = useRef(/** @type {HTMLElement | null} */ (null));
  // The timeline takes its room from the physical wing, which is where the replay shows.
  useEffect(() => {
    const element = plate.current;
    if (!replaying.value || !element || getComputedStyle(element).overflowY !== 'auto') return;
    element.querySelector('.fig-physical:has(.fig-stack)')?.scrollIntoView({ block: 'nearest' });
  }, [replaying.value]);
  return h(
    'section',
    { class: 'plate', 'aria-label': 'Plan', 'data-stale': stale.value, ref: plate },
    h(PlateHead, { plan: plan.value }),
    h(DataFiles, null),
    h(Drawing, null),
    plan.value && !prediction.value && h(Tools, null),
    h(Comparison, null),
    plan.value && h(Caption, null),
  );
}
