// The plate: a pipeline's figure under the engine's sentence about it, with its rules and Run.

import { h } from 'preact';
import { Differences } from '../comparison.js';
import { connecting } from '../editor/actions.js';
import { editText } from '../planner.js';
import { caption, PlateHead } from '../plate.js';
import { hover, pipelined, pipelineRules, point, problems, select, selection, stale } from '../state.js';
import { actionOf, connectTo, EDIT_KEY_HELP } from './actions.js';
import { comparison, earlier } from './compare.js';
import { Figure } from './figure.js';
import { moment } from './replay.js';
import { Tools } from './tools.js';

/** In a path, "~1" stands for a slash. */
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
      h(
        'button',
        {
          type: 'button',
          title,
          'aria-pressed': value === pipelineRules.value,
          onClick: () => value !== pipelineRules.value && editText({ path: RULES_PATH, value }),
        },
        label,
      ),
    ),
  );
}

const Caption = () =>
  caption(
    'pipeline',
    'replicas',
    'A slot on a vertex is a buffer that it reads, and a tag is a bucket of watermarks.',
    moment.value
      ? 'Fill, watermarks and windows are those at the playhead.'
      : 'Select one to see why it is there, or press + or − to change a vertex’s partitions.',
  );

/**
 * All that differs from a pinned plan, or else the totals that the last edit changed.
 * @param {{plan: import('../../build/engine.js').Pipeline}} props
 */
function Changes({ plan }) {
  if (!comparison.value) return null;
  if (earlier.pinned.value) return h(Differences, comparison.value);
  const totals = Object.entries(comparison.value.changed.get(plan) ?? {}).map(
    ([what, shift]) => `${shift} ${what}`,
  );
  return totals.length > 0 && h('p', { class: 'comparison note' }, `The last edit: ${totals.join(', ')}.`);
}

export function Plate() {
  const plan = pipelined.value?.plan;
  if (!plan) return null;
  return h(
    'section',
    { class: 'plate', 'aria-label': 'Plan', 'data-stale': stale.value },
    h(PlateHead, { plan }),
    h(Figure, {
      plan,
      moment: moment.value,
      stale: stale.value,
      problems: problems.value,
      selection: selection.value,
      hover: hover.value,
      onSelect: select,
      onHover: point,
      onEdit: (path, value) => editText({ path, value: String(value) }),
      changed: comparison.value?.changed,
      editing: {
        actionOf,
        keyHelp: EDIT_KEY_HELP,
        onPress: connecting.value === null ? undefined : connectTo,
      },
    }),
    h(Tools, null),
    h(Rules, null),
    h(Changes, { plan }),
    h(Caption, null),
  );
}
