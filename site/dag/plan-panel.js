// The plan panel of a DAG: its data files, figure, editing tools and caption.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Differences } from '../diagram/differences.js';
import { caption, editingProps, figureProps, PlanFrame } from '../diagram/plan-panel.js';
import { Toolbar } from '../diagram/toolbar.js';
import { playhead } from '../state/replay.js';
import { showWhy } from '../state/why.js';
import { button } from '../ui/controls.js';
import { changed, comparison } from './compare.js';
import { DataFiles } from './data-files.js';
import { actions, addVertex, setValue, subject } from './editing/actions.js';
import { Picker } from './editing/picker.js';
import { Figure } from './figure/figure.js';
import { isDeclared, isEstimated } from './labels.js';
import { links } from './plan.js';
import { FigureOrSplits } from './splits/centre.js';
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

function Tools() {
  const of = subject.value;
  const tool =
    of && 'movement' in of
      ? h(Picker, { of, keys: ['movement'], label: 'Movement' })
      : button('Add vertex', addVertex);
  return h(Toolbar, { actions, comparison, hasSelection: of !== null, tools: [tool] });
}

const Comparison = () =>
  comparison.pinned.value && comparison.differences.value && h(Differences, comparison.differences.value);

function Caption() {
  const vertices = plan.value?.vertices ?? [];
  const estimate = 'A count with ≈ is an estimate, from one simulated placement of the blocks.';
  return caption('DAG', 'tasks', hint(vertices.some(isDeclared)), vertices.some(isEstimated) ? estimate : '');
}

/** @param {boolean} hasSteppers */
function hint(hasSteppers) {
  if (prediction.value) return prediction.value.help;
  if (overlay.value)
    return 'At the playhead, a hatched task waits, a solid one works, and a ticked one is done.';
  if (hasSteppers) return 'Press + or − to change a count, or select a task to see its routes.';
  return 'Select a vertex to see where its count comes from, or a task to see what it reads.';
}

const replaying = computed(() => overlay.value !== null && playhead.value > 0);

export function PlanPanel() {
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  // Opening the timeline can push the physical plan out of view, and the replay is drawn there.
  useEffect(() => {
    const element = panel.current;
    if (!replaying.value || !element || getComputedStyle(element).overflowY !== 'auto') return;
    element.querySelector('.fig-physical:has(.fig-stack)')?.scrollIntoView({ block: 'nearest' });
  }, [replaying.value]);
  return h(
    PlanFrame,
    { plan: plan.value, elementRef: panel },
    h(DataFiles, null),
    h(FigureOrSplits, null, h(Drawing, null), plan.value && !prediction.value && h(Tools, null)),
    h(Comparison, null),
    plan.value && h(Caption, null),
  );
}
