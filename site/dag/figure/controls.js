// The paging buttons and the legend under the figure. Each is drawn only when it is needed.

import { h } from 'preact';
import { button } from '../../ui/controls.js';
import { count } from '../../ui/format.js';
import { differsFromRun, isEstimated } from '../labels.js';
import { firstOn } from './pages.js';

/** @import { Target } from '../../state/target.js' */
/** @import { Layout } from './layout/layout.js' */
/** @import { Page } from './pages.js' */
/** @import { Plan } from './types.js' */

/** How many tasks fit across a phone at the size of a touch target. */
const MAX_TOUCHABLE_TASKS = 8;

/** @type {(noun: string, position: string, step: (by: number) => void) => import('preact').ComponentChild} */
const previousAndNext = (noun, position, step) =>
  h(
    'span',
    { class: `fig-${noun}-buttons` },
    button('‹', () => step(-1), { 'aria-label': `Previous ${noun}` }),
    h('span', null, position),
    button('›', () => step(1), { 'aria-label': `Next ${noun}` }),
  );

/**
 * @param {Plan} plan
 * @param {{page: Page, pages: Page[]}} picture
 * @param {(target: Target) => void} onSelect
 */
export function drawPageButtons(plan, { page: { index }, pages }, onSelect) {
  if (pages.length === 1) return null;
  return previousAndNext('page', `Page ${count(index + 1)} of ${count(pages.length)}`, (by) =>
    onSelect(firstOn(plan, pages[(index + by + pages.length) % pages.length])),
  );
}

/**
 * Buttons that step through the selected vertex's tasks, if there are too many to pick by touch.
 * @param {Plan} plan
 * @param {Target | null} selection
 * @param {(target: Target) => void} onSelect
 */
export function drawTaskButtons(plan, selection, onSelect) {
  if (!selection || !('vertex' in selection)) return null;
  const { vertex } = selection;
  const tasks = plan.vertices.find(({ name }) => name === vertex)?.parallelism ?? 0;
  if (tasks <= MAX_TOUCHABLE_TASKS) return null;
  const current = selection.kind === 'task' ? selection.task : null;
  return previousAndNext('task', current === null ? 'Tasks' : `Task ${current}`, (by) => {
    const next = current === null ? Math.min(0, by) : current + by;
    onSelect({ kind: 'task', vertex, task: (next + tasks) % tasks });
  });
}

/**
 * Explains the symbols that the figure currently shows.
 * @param {Layout} layout
 * @param {Target | null} selection
 * @param {boolean} showsObserved
 */
export function drawLegend({ edges, vertices }, selection, showsObserved) {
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
    showsObserved &&
      vertices.some((v) => differsFromRun(v.vertex)) &&
      'The physical plan has the predicted counts.',
    vertices.some((v) => isEstimated(v.vertex)) && '≈ is an estimate, from one simulated placement.',
    vertices.some((v) => v.vertex.dynamic) && 'A dashed count is not final until the run.',
    edges.some((e) => e.detail === 'matrix' && e.edge.movement === 'CUSTOM') &&
      'A bracket under a column marks outputs that one task reads together.',
    vertices.some((v) => v.title.lines.some((line) => line.role === 'note')) &&
      '“+2 edges” counts the edges that lead to other pages.',
  ];
  if (!notes.some(Boolean)) return null;
  return h(
    'p',
    { class: 'fig-legend' },
    notes.map((note) => note && h('span', null, note, ' ')),
  );
}
