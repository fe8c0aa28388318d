// The inspector: the numbers of whatever is selected, each with its steps.

import { Fragment, h } from 'preact';
import { useState } from 'preact/hooks';
import { changed } from '../comparison.js';
import { subject as editable } from '../editor/actions.js';
import { FigureTable } from '../figure/table.js';
import { findTarget } from '../figure/target.js';
import { currentRun, planned, point, select, selection, stale } from '../state.js';
import { ask } from './asking.js';
import { EdgeFacts } from './edge.js';
import { GoToTask } from './go-to-task.js';
import { Pickers } from './pickers.js';
import { EdgeRun, TaskRun, VertexRun, WholeRun } from './run.js';
import { TaskSpec } from './task-spec.js';
import { Totals } from './totals.js';
import { VertexFacts } from './vertex.js';
import { Fact } from './why.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Plan } from '../../build/engine.js' */
/** @import { Target } from '../figure/target.js' */

/**
 * @param {string} kind
 * @param {string} name
 * @param {ComponentChildren[]} children
 */
export const subject = (kind, name, ...children) =>
  h(
    'div',
    { key: kind, class: 'subject' },
    h('h2', null, h('span', { class: 'label' }, kind), ' ', name),
    ...children,
  );

/**
 * @param {Plan} plan
 * @param {import('../state.js').Ran | null} ran
 */
const planFacts = (plan, ran) =>
  subject(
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
    return subject(
      'Edge',
      `${found.from} → ${found.to}`,
      ran && ended && h(EdgeRun, { ended }),
      h(EdgeFacts, { edge: found, index, source, ended }),
    );
  }
  if ('members' in found) {
    return subject('Vertex group', found.name, h(Fact, { name: 'Members', value: found.members.join(', ') }));
  }
  if (target?.kind !== 'task') {
    const ended = result?.vertices[plan.vertices.indexOf(found)];
    return subject(
      'Vertex',
      found.name,
      ran && ended && h(VertexRun, { key: found.name, ran, ended }),
      h(VertexFacts, { vertex: found, source, ended }),
    );
  }
  const { vertex, task } = target;
  return subject(
    'TaskSpec',
    `${vertex}.${task}`,
    ran && h(TaskRun, { ran, vertex, task }),
    h(TaskSpec, { source, vertex, task }),
  );
}

/** @param {{plan: Plan}} props */
function Table({ plan }) {
  const [open, setOpen] = useState(false);
  return h(
    'details',
    { class: 'as-table', onToggle: (/** @type {ToggleEvent} */ event) => setOpen(event.newState === 'open') },
    h('summary', { class: 'label' }, 'The figure as a table'),
    open &&
      h(FigureTable, {
        plan,
        selection: selection.value,
        onSelect: select,
        onHover: point,
        onAsk: ask,
        changed: changed.value,
      }),
  );
}

export function Inspector() {
  const last = planned.value;
  return h(
    'section',
    { id: 'details', class: 'inspector', 'aria-label': 'Details', tabIndex: 0 },
    last &&
      h(
        Fragment,
        null,
        stale.value && h('p', { class: 'note error' }, 'From the last good plan'),
        facts(selection.value, last.plan, last.source),
        (editable.value || !selection.value) && h(Pickers, { of: editable.value }),
        h(GoToTask, { plan: last.plan }),
        h(Table, { plan: last.plan }),
      ),
  );
}
