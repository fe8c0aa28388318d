import { h } from 'preact';
import { previousAndNext } from '../../diagram/controls.js';
import { count } from '../../ui/format.js';
import { firstOn, pagesOf } from './pages.js';

/** @import { Target } from '../../state/target.js' */
/** @import { Layout } from './layout/layout.js' */
/** @import { Page } from './pages.js' */
/** @import { Plan } from './types.js' */

// What stands around the drawing, when the drawing needs it.

/** A phone has room for this many tasks at the size of a finger. */
const ROOMY_TASKS = 8;

/**
 * @param {Plan} plan
 * @param {Page} page
 * @param {(target: Target) => void} onSelect
 */
export function drawPageButtons(plan, { index }, onSelect) {
  const pages = pagesOf(plan);
  return (
    pages.length > 1 &&
    previousAndNext('sheet', `Sheet ${count(index + 1)} of ${count(pages.length)}`, (by) =>
      onSelect(firstOn(plan, pages[(index + by + pages.length) % pages.length])),
    )
  );
}

/**
 * Steps through the tasks of the selected vertex, if they are too many for a finger to pick from.
 * @param {Plan} plan
 * @param {Target | null} selection
 * @param {(target: Target) => void} onSelect
 */
export function drawTwhyButtons(plan, selection, onSelect) {
  if (!selection || !('vertex' in selection)) return null;
  const { vertex } = selection;
  const tasks = plan.vertices.find(({ name }) => name === vertex)?.parallelism ?? 0;
  const now = selection.kind === 'task' ? selection.task : null;
  return (
    tasks > ROOMY_TASKS &&
    previousAndNext('task', now === null ? 'Tasks' : `Task ${now}`, (by) => {
      const next = now === null ? Math.min(0, by) : now + by;
      onSelect({ kind: 'task', vertex, task: (next + tasks) % tasks });
    })
  );
}

/**
 * The key to the signs that are in the drawing now.
 * @param {Layout} layout
 * @param {Target | null} selection
 */
export function drawKey({ edges, vertices }, selection) {
  const vertex = selection?.kind === 'task' ? selection.vertex : undefined;
  const ports = edges.some(
    ({ detail, edge }) => detail === 'wires' && (edge.from === vertex || edge.to === vertex),
  );
  const notes = [
    ports && [
      h('span', { class: 'fig-sample is-output' }),
      ' output of the source, ',
      h('span', { class: 'fig-sample is-input' }),
      ' input of the destination.',
    ],
    edges.some((e) => e.detail === 'matrix') &&
      'A matrix has sources down and destinations across, shaded by output. Pick a column to select its task.',
    vertices.some((v) => v.vertex.dynamic) && 'A dashed count is not final until the run.',
    edges.some((e) => e.detail === 'matrix' && e.edge.movement === 'CUSTOM') &&
      'A bracket under a column marks outputs that one task reads together.',
    vertices.some((v) => v.title.lines.some((line) => line.role === 'note')) &&
      '“+2 edges” counts those that lead to other sheets.',
  ];
  return h(
    'p',
    { class: 'fig-legend' },
    notes.map((note) => note && h('span', null, note, ' ')),
  );
}
