// The plan panel: the figure under the engine's sentence about it, with Run.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Differences } from '../diagram/differences.js';
import { caption, editingProps, figureProps, PlanFrame } from '../diagram/plan-panel.js';
import { playhead } from '../state/replay.js';
import { showWhy } from '../state/why.js';
import { changed, comparison } from './compare.js';
import { DataFiles } from './data-files.js';
import { actions, setValue } from './editing/actions.js';
import { Tools } from './editing/tools.js';
import { Figure } from './figure/figure.js';
import { isDeclared, isEstimated } from './labels.js';
import { links } from './plan.js';
import { plan, prediction } from './state.js';
import { overlay } from './timeline/replay.js';

const Drawing = () =>
  plan.value &&
  h(Figure, {
    ...figureProps(),
    plan: plan.value,
    links: links.value,
    prediction: prediction.value,
    overlay: overlay.value,
    changed: changed.value,
    onWhy: showWhy,
    editing: {
      ...editingProps(actions),
      onCount: (name, tasks) => setValue({ name }, ['parallelism'], String(tasks)),
    },
  });

const Comparison = () =>
  comparison.pinned.value && comparison.differences.value && h(Differences, comparison.differences.value);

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

export function PlanPanel() {
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  // The timeline takes its room from the physical wing, which is where the replay shows.
  useEffect(() => {
    const element = panel.current;
    if (!replaying.value || !element || getComputedStyle(element).overflowY !== 'auto') return;
    element.querySelector('.fig-physical:has(.fig-stack)')?.scrollIntoView({ block: 'nearest' });
  }, [replaying.value]);
  return h(
    PlanFrame,
    { plan: plan.value, elementRef: panel },
    h(DataFiles, null),
    h(Drawing, null),
    plan.value && !prediction.value && h(Tools, null),
    h(Comparison, null),
    plan.value && h(Caption, null),
  );
}
