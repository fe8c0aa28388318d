/** @import { Plan } from './types.js' */
/** @import { Sheet } from './sheets.js' */
/** @import { Target } from './target.js' */
/** @import { Layout } from './layout/layout.js' */
import { h } from 'preact';
import { count } from '../format.js';
import { firstOn, sheetsOf } from './sheets.js';

// What stands around the drawing, when the drawing needs it.

const ZOOM_STEP = 1.5;
/** A phone has room for this many tasks at the size of a finger. */
const ROOMY_TASKS = 8;

/** @type {(text: string, onClick: () => unknown, label?: string) => import('preact').ComponentChild} */
const button = (text, onClick, label) => h('button', { type: 'button', onClick, 'aria-label': label }, text);

/** @type {(noun: string, place: string, turn: (by: number) => void) => import('preact').ComponentChild} */
const turner = (noun, place, turn) =>
  h(
    'span',
    { class: `fig-${noun}-turner` },
    button('‹', () => turn(-1), `Previous ${noun}`),
    h('span', null, place),
    button('›', () => turn(1), `Next ${noun}`),
  );

/**
 * @param {Plan} plan
 * @param {Sheet} sheet
 * @param {(target: Target) => void} onSelect
 */
export function drawSheetTurner(plan, { index }, onSelect) {
  const sheets = sheetsOf(plan);
  return (
    sheets.length > 1 &&
    turner('sheet', `Sheet ${count(index + 1)} of ${count(sheets.length)}`, (by) =>
      onSelect(firstOn(plan, sheets[(index + by + sheets.length) % sheets.length])),
    )
  );
}

/**
 * Steps through the tasks of the selected vertex, if they are too many for a finger to pick from.
 * @param {Plan} plan
 * @param {Target | null} selection
 * @param {(target: Target) => void} onSelect
 */
export function drawTaskTurner(plan, selection, onSelect) {
  if (!selection || !('vertex' in selection)) return null;
  const { vertex } = selection;
  const tasks = plan.vertices.find(({ name }) => name === vertex)?.parallelism ?? 0;
  const now = selection.kind === 'task' ? selection.task : null;
  return (
    tasks > ROOMY_TASKS &&
    turner('task', now === null ? 'Tasks' : `Task ${now}`, (by) => {
      const next = now === null ? Math.min(0, by) : now + by;
      onSelect({ kind: 'task', vertex, task: (next + tasks) % tasks });
    })
  );
}

/** @param {ReturnType<typeof import('./viewport.js').useViewport>} viewport */
export const drawZoom = (viewport) =>
  viewport.oversize &&
  h(
    'span',
    null,
    button('−', () => viewport.zoomBy(1 / ZOOM_STEP), 'Zoom out'),
    button('+', () => viewport.zoomBy(ZOOM_STEP), 'Zoom in'),
    viewport.zoomed ? button('Full size', viewport.reset) : button('Fit', viewport.fit),
  );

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
