// The table of vertices, and what their counts assume.

import { signal, useComputed, useSignalEffect } from '@preact/signals';
import { h } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { chooseView, mapVertices, showSplits, splitsVertex } from '../dag/splits/state.js';
import { hover, point, select, selection } from '../state/selection.js';
import { vertexTarget } from '../state/target.js';
import { classes } from '../ui/classes.js';
import { button } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { Place } from '../ui/problems.js';
import { Section, Verdict } from './parts.js';
import { VertexExplanation } from './vertex-explanation.js';

/** @import { Review, ReviewVertex } from '../../build/engine.js' */
/** @import { Target } from '../state/target.js' */

/** The rows that show their explanation. A press closes no other row, which would move the pressed one. */
const openRows = signal(/** @type {string[]} */ ([]));

/** The selection that the report made last. The table does not scroll to that one. @type {Target | null} */
let ownSelection = null;

/** Selects a vertex from within the report, and shows it in the figure pane. @param {string | null} name */
function selectVertex(name) {
  ownSelection = name === null ? null : vertexTarget(name);
  select(ownSelection);
  if (name === null || !splitsVertex.peek()) return;
  const hasSplits = mapVertices.peek().some((vertex) => vertex.name === name);
  chooseView(hasSplits ? 'splits' : 'plan', name);
}

/** @type {(target: Target | null) => string | undefined} */
const vertexOf = (target) => (target && 'vertex' in target ? target.vertex : undefined);

/** @param {ReviewVertex} vertex */
const tasksOf = ({ evidence, observed = 0, high }) => (evidence === 'observed' ? observed : high);

/** The observed count beside a changed one, or the predicted count beside an observed one. @param {ReviewVertex} vertex */
function comparison({ evidence, observed, agrees, text }) {
  if (observed === undefined) return null;
  if (evidence !== 'observed') return `ran with ${count(observed)}`;
  return agrees !== undefined && [h('span', null, `${text} `), h(Verdict, { agrees })];
}

/** @param {{vertex: ReviewVertex, review: Review, maxTasks: number, compares: boolean}} props */
function Row({ vertex, review, maxTasks, compares }) {
  const { name, input, evidence, observed = 0, text, cause, causeAssumed, size, sizeAssumed } = vertex;
  const isSelected = useComputed(() => vertexOf(selection.value) === name).value;
  const isPointed = useComputed(() => vertexOf(hover.value) === name).value;
  const isOpen = useComputed(() => openRows.value.includes(name)).value;
  const hasSplits = useComputed(() => mapVertices.value.some((mapper) => mapper.name === name)).value;

  function toggle() {
    const closes = isOpen && isSelected;
    const others = openRows.value.filter((other) => other !== name);
    openRows.value = closes ? others : [...others, name];
    selectVertex(closes ? null : name);
  }
  /** @param {MouseEvent} event */
  function onSplits(event) {
    event.stopPropagation();
    selectVertex(name);
    showSplits(name);
  }
  const row = h(
    'tr',
    {
      class: 'job-vertex',
      onClick: toggle,
      onPointerEnter: () => point(vertexTarget(name)),
      onPointerLeave: () => point(null),
    },
    // The keyboard presses this button, and its click reaches the row.
    h(
      'th',
      { scope: 'row' },
      h('button', { type: 'button', 'aria-expanded': isOpen }, name),
      input && h('span', { class: 'job-input' }, ` ${input}`),
    ),
    h(
      'td',
      { class: 'job-tasks', style: { '--share': Math.max(0, tasksOf(vertex)) / maxTasks } },
      evidence === 'observed' ? count(observed) : text,
    ),
    h('td', { class: 'job-evidence' }, evidence),
    compares && h('td', { class: 'job-comparison' }, comparison(vertex)),
    h(
      'td',
      { class: classes('job-cause', !cause && 'is-unknown') },
      cause ?? 'Not known',
      evidence === 'observed' && causeAssumed && h('i', null, ' (probably)'),
    ),
    h('td', { class: 'job-size' }, sizeAssumed ? `(${size})` : size),
    h(
      'td',
      { class: 'job-row-tools' },
      hasSplits && button('Splits', onSplits, { class: 'job-link', 'aria-label': `Splits of ${name}` }),
    ),
  );
  const explanation = () => h('td', { colSpan: compares ? 7 : 6 }, h(VertexExplanation, { vertex, review }));
  return h(
    'tbody',
    { 'data-evidence': evidence, class: classes(isSelected && 'is-selected', isPointed && 'is-pointed') },
    row,
    isOpen && h('tr', { class: 'job-explanation' }, explanation()),
  );
}

/** Opens the row of a vertex that another view selects, and scrolls to it. */
function useFollowSelection() {
  const table = useRef(/** @type {HTMLTableElement | null} */ (null));
  useSignalEffect(() => {
    const target = selection.value;
    if (target === ownSelection || target?.kind !== 'vertex') return;
    openRows.value = [target.vertex];
    const frame = requestAnimationFrame(() =>
      table.current?.querySelector('.is-selected > .job-vertex')?.scrollIntoView({ block: 'nearest' }),
    );
    return () => cancelAnimationFrame(frame);
  });
  useEffect(
    () => () => {
      openRows.value = [];
    },
    [],
  );
  return table;
}

/** @param {{review: Review}} props */
function VertexTable({ review }) {
  const table = useFollowSelection();
  const [isSorted, setSorted] = useState(false);
  const { vertices } = review;
  const rows = isSorted ? [...vertices].sort((a, b) => tasksOf(b) - tasksOf(a)) : vertices;
  const maxTasks = Math.max(1, ...vertices.map(tasksOf));
  const compares = vertices.some((vertex) => comparison(vertex));
  const hasChanges = vertices.some(
    ({ evidence, observed }) => observed !== undefined && evidence !== 'observed',
  );
  /** @type {(title: import('preact').ComponentChild, name?: string, more?: object) => import('preact').ComponentChild} */
  const head = (title, name, more) => h('th', { scope: 'col', class: name, ...more }, title);
  return h(
    'table',
    { ref: table, class: 'job-vertices', 'aria-label': 'Vertices' },
    h(
      'thead',
      null,
      h(
        'tr',
        null,
        head('Vertex'),
        head(
          button('Tasks', () => setSorted(!isSorted), { title: 'Sort by task count' }),
          'job-tasks',
          { 'aria-sort': isSorted ? 'descending' : 'none' },
        ),
        head('Basis', 'job-evidence'),
        compares && head(hasChanges ? 'Compared' : 'Predicted', 'job-comparison'),
        head('Cause', 'job-cause'),
        head('Data size', 'job-size'),
        h('td', { class: 'job-row-tools' }),
      ),
    ),
    rows.map((vertex) => h(Row, { key: vertex.name, vertex, review, maxTasks, compares })),
  );
}

/** Lists each distinct assumption once, after all the subjects that it applies to. @param {Review} review */
function assumptionItems({ assumptions }) {
  return [...new Set(assumptions.map(({ text }) => text))].map((text) => {
    const group = assumptions.filter((assumption) => assumption.text === text);
    return [
      h('code', null, group.map(({ subject }) => subject).join(', ')),
      ` ${text} `,
      h(Place, { range: group[0].range }),
    ];
  });
}

/** @param {{review: Review}} props */
export const Vertices = ({ review }) => [
  h(VertexTable, { review }),
  h(
    'p',
    { class: 'note' },
    'Press a row for the steps behind its count.',
    review.vertices.some(({ sizeAssumed }) => sizeAssumed) && ' A size in brackets rests on an assumption.',
  ),
  h(Section, { title: 'Assumed', label: 'Assumed', items: assumptionItems(review) }),
];
