// The plate: the figure under the engine's sentence about it, with Run.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Comparison, changed } from './comparison.js';
import { actionOf, connecting, connectTo, EDIT_KEY_HELP, setValue } from './editor/actions.js';
import { Tools } from './editor/tools.js';
import { Figure } from './figure/figure.js';
import { isDeclared, isEstimated } from './figure/labels.js';
import { askButton } from './figure/table.js';
import { ask } from './inspector/asking.js';
import { RunButton } from './run-button.js';
import { DataFiles } from './sheets/data.js';
import {
  hover,
  links,
  plan,
  playhead,
  point,
  prediction,
  problems,
  select,
  selection,
  stale,
} from './state.js';
import { overlay } from './timeline/replay.js';

const TOTALS = /** @type {const} */ (['tasks', 'connections', 'buffers', 'buckets']);

/**
 * The engine's sentence, with each total as a way to the steps behind it.
 * @param {string} summary
 */
const askableTotals = (summary) =>
  summary.split(/(\d[\d,]*)(?= (?:task|connection|buffer|bucket))/).map((text, i, parts) => {
    if (i % 2 === 0) return text;
    const topic = TOTALS.find((total) => parts[i + 1].startsWith(total.slice(0, -1), 1)) ?? 'tasks';
    return askButton(text, () => ask(null, topic));
  });

/** @param {{plan: {name?: string, title?: string, summary: string} | null}} props */
export function PlateHead({ plan }) {
  return [
    h(
      'div',
      { class: 'plate-title', role: 'status' },
      stale.value && plan
        ? h('p', { class: 'plate-name label error' }, 'Out of date: the last good plan')
        : h('p', { class: 'plate-name' }, plan?.title ?? plan?.name ?? 'The plan'),
    ),
    h(
      'div',
      { class: 'plate-head' },
      h('p', { class: 'summary', role: 'status' }, askableTotals(plan?.summary ?? '')),
      h(RunButton, null),
    ),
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

/**
 * Says what the two wings are, and then the rest.
 * @param {string} kind What the logical wing shows.
 * @param {string} units What a vertex is in the physical one.
 * @param {string[]} rest
 */
export const caption = (kind, units, ...rest) =>
  h(
    'p',
    { class: 'caption' },
    'Each vertex of the ',
    h('em', { class: 'logical' }, `logical ${kind}`),
    ` is tied to its ${units} in the `,
    h('em', { class: 'physical' }, 'physical plan'),
    `. ${rest.join(' ').trim()}`,
  );

const Caption = () =>
  caption(
    'DAG',
    'tasks',
    prediction.value
      ? prediction.value.help
      : overlay.value
        ? 'At the playhead, a hatched task waits, a solid one works, and a ticked one is done.'
        : plan.value?.vertices.some(isDeclared)
          ? 'Press + or − to change a count, or select a task to see its routes.'
          : 'Select a vertex to see where its count comes from, or a task to see what it reads.',
    plan.value?.vertices.some(isEstimated)
      ? 'A count with ≈ is an estimate, from one simulated placement of the blocks.'
      : '',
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
