// The inspector: the numbers of whatever is selected, each with its steps.

import { h } from 'preact';
import { point, select, selection } from '../../state/selection.js';
import { showWhy } from '../../state/why.js';
import { Fact, factList, InspectorFrame } from '../../ui/facts.js';
import { Fold } from '../../ui/fold.js';
import { changed } from '../compare.js';
import { subject } from '../editing/actions.js';
import { FigureTable } from '../figure/table.js';
import { currentRun, planned } from '../state.js';
import { findTarget } from '../targets.js';
import { EdgeFacts } from './edge.js';
import { GoToTask } from './go-to-task.js';
import { Pickers } from './pickers.js';
import { EdgeRun, TaskRun, VertexRun, WholeRun } from './run.js';
import { TaskSpec } from './task-spec.js';
import { Totals } from './totals.js';
import { VertexFacts } from './vertex.js';

/** @import { Plan } from '../../../build/engine.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { DagRun } from '../state.js' */

/**
 * @param {Plan} plan
 * @param {DagRun | null} ran
 */
const planFacts = (plan, ran) =>
  factList(
    'Details',
    'The whole plan',
    h(Totals, { plan }),
    ran && h(WholeRun, { ran }),
    h(
      'p',
      { class: 'hint' },
      'Select a task to see its TaskSpec, or a vertex or an edge to see where its numbers come from.',
    ),
  );

/**
 * @param {Target | null} target
 * @param {Plan} plan
 * @param {{text: string}} source
 */
function facts(target, plan, source) {
  const found = findTarget(plan, target);
  // A run of an earlier text says nothing of this plan.
  const current = currentRun.value?.source.text === source.text ? currentRun.value : null;
  const result = current?.result;
  // A run has no lanes if it was rejected, or if an exercise hides its course.
  const ran = current?.lanes.length ? current : null;
  if (!found) return planFacts(plan, ran);
  if ('movement' in found) {
    const index = plan.edges.indexOf(found);
    const ended = result?.edges[index];
    return factList(
      'Edge',
      `${found.from} → ${found.to}`,
      ran && ended && h(EdgeRun, { ended }),
      h(EdgeFacts, { edge: found, index, source, ended }),
    );
  }
  if ('members' in found) {
    return factList(
      'Vertex group',
      found.name,
      h(Fact, { name: 'Members', value: found.members.join(', ') }),
    );
  }
  if (target?.kind !== 'task') {
    const ended = result?.vertices[plan.vertices.indexOf(found)];
    return factList(
      'Vertex',
      found.name,
      ran && ended && h(VertexRun, { key: found.name, ran, ended }),
      h(VertexFacts, { vertex: found, source, ended }),
    );
  }
  const { vertex, task } = target;
  return factList(
    'TaskSpec',
    `${vertex}.${task}`,
    ran && h(TaskRun, { ran, vertex, task }),
    h(TaskSpec, { source, vertex, task }),
  );
}

/** @param {{plan: Plan}} props */
const Tables = ({ plan }) =>
  h(FigureTable, {
    plan,
    selection: selection.value,
    onSelect: select,
    onHover: point,
    onWhy: showWhy,
    changed: changed.value,
  });

export function Inspector() {
  if (!planned.value) return h(InspectorFrame, null);
  const { plan, source } = planned.value;
  return h(
    InspectorFrame,
    null,
    facts(selection.value, plan, source),
    (subject.value || !selection.value) && h(Pickers, { of: subject.value }),
    h(GoToTask, { plan }),
    h(Fold, { title: 'The figure as a table', name: 'as-table' }, h(Tables, { plan })),
  );
}
