// The plan panel of a pipeline: its summary, its figure, the choice of rules and Run.

import { h } from 'preact';
import { Differences } from '../diagram/differences.js';
import { caption, editingProps, figureProps, PlanFrame } from '../diagram/plan-panel.js';
import { editText } from '../state/edits.js';
import { button } from '../ui/controls.js';
import { comparison } from './compare.js';
import { actions, setPartitions } from './editing/actions.js';
import { Tools } from './editing/tools.js';
import { Figure } from './figure/figure.js';
import { pipelineRules, planned } from './state.js';
import { moment } from './timeline/replay.js';
import { RunBar } from './timeline/run-bar.js';

/** @import { FigureOptions } from '../state/kind.js' */

/** A JSON Pointer, in which "~1" is an escaped slash. */
const RULES_PATH = '/metadata/annotations/biplane~1rules';

const RULES = [
  { value: 'v1.8.3', label: 'v1.8.3', title: 'What the release does' },
  { value: 'documented', label: 'documented', title: 'What Numaflow’s design page says' },
];

function Rules() {
  return h(
    'div',
    { class: 'pipe-rules', role: 'group', 'aria-label': 'Rules' },
    h('span', { class: 'label' }, 'Rules'),
    RULES.map(({ value, label, title }) =>
      button(label, () => value !== pipelineRules.value && editText({ path: RULES_PATH, value }), {
        title,
        'aria-pressed': value === pipelineRules.value,
      }),
    ),
  );
}

/** @param {FigureOptions} options */
function Caption({ editing, hideDetails }) {
  const steppers = editing === 'none' ? '' : ', or press + or − to change a vertex’s partitions';
  const hint = hideDetails ? '' : `Select one to see why it is there${steppers}.`;
  return caption(
    'pipeline',
    'replicas',
    'A slot on a vertex is a buffer that it reads, and a tag is a bucket of watermarks.',
    moment.value ? 'Fill, watermarks and windows are those at the playhead.' : hint,
  );
}

/**
 * All differences from a pinned plan, or else the totals that the last edit changed.
 * @param {{plan: import('../../build/engine.js').Pipeline}} props
 */
function Changes({ plan }) {
  const differences = comparison.differences.value;
  if (!differences) return null;
  if (comparison.pinned.value) return h(Differences, differences);
  const totals = Object.entries(differences.changed.get(plan) ?? {}).map(([what, by]) => `${by} ${what}`);
  return totals.length > 0 && h('p', { class: 'comparison note' }, `The last edit: ${totals.join(', ')}.`);
}

/** @param {FigureOptions} options */
export function PlanPanel(options) {
  const plan = planned.value?.plan;
  if (!plan) return h(PlanFrame, { plan: null, options });
  const { editing = 'all' } = options;
  return h(
    PlanFrame,
    { plan, options },
    h(Figure, {
      ...figureProps(),
      plan,
      moment: moment.value,
      onCount: setPartitions,
      changed: comparison.differences.value?.changed,
      editing: editingProps(actions, options),
      tools: editing === 'all' && h(Tools, null),
      controls: editing !== 'none' && h(Rules, null),
      caption: h(Caption, options),
      comparison: h(Changes, { plan }),
    }),
    h(RunBar, null),
  );
}
