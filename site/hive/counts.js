// The Counts and Advice tabs, which show the engine's review of the DAG.

import { h } from 'preact';
import { point, select, selection } from '../state/selection.js';
import { showWhy } from '../state/why.js';
import { button } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { Place, ProblemList } from '../ui/problems.js';
import { Table } from '../ui/table.js';
import { Answer, Section, Status, Verdict } from './parts.js';
import { isCurrent, reviewing } from './queries.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Diagnostic, Review, ReviewVertex, TaskCount } from '../../build/engine.js' */

/**
 * A task count, with a label under it for how certain it is.
 * @param {{of: TaskCount}} props
 */
export const CountCell = ({ of: { text, label } }) => [
  h('span', { class: 'job-count' }, text),
  ' ',
  h('span', { class: 'job-count-label' }, label),
];

/**
 * A vertex's name, which selects it and opens the steps behind its count.
 * @param {{name: string}} props
 */
export function VertexName({ name }) {
  const selected = selection.value?.kind === 'vertex' && selection.value.vertex === name;
  const target = /** @type {const} */ ({ kind: 'vertex', vertex: name });
  return button(name, () => (selected ? select(null) : showWhy(target, 'tasks')), {
    'aria-pressed': selected,
    onPointerEnter: () => point(target),
    onPointerLeave: () => point(null),
  });
}

/** @param {{vertices: ReviewVertex[]}} props */
function CountTable({ vertices }) {
  const compares = vertices.some(({ observed }) => observed !== undefined);
  /** @param {ReviewVertex} vertex */
  const observedCell = ({ observed, agrees }) =>
    observed !== undefined && [
      h('span', { class: 'job-plain-count' }, count(observed)),
      ' ',
      agrees !== undefined && h('span', { class: 'job-count-label' }, h(Verdict, { agrees })),
    ];
  return h(Table, {
    label: 'Task counts',
    hasButtons: true,
    columns: [
      'Vertex',
      { title: 'Predicted', numeric: true },
      ...(compares ? [{ title: 'Observed', numeric: true }] : []),
    ],
    rows: vertices.map((vertex) => [
      h(VertexName, { name: vertex.name }),
      h(CountCell, { of: vertex }),
      ...(compares ? [observedCell(vertex)] : []),
    ]),
  });
}

/**
 * Lists each distinct text once, after all the subjects that it applies to.
 * @param {{subject: string, text: string, range?: Diagnostic['range']}[]} remarks
 */
const groupByText = (remarks) =>
  [...Map.groupBy(remarks, ({ text }) => text)].map(([text, group]) => [
    h('code', null, group.map(({ subject }) => subject).join(', ')),
    ` ${text} `,
    h(Place, { range: group[0].range }),
  ]);

/** @param {{show: (review: Review, text: string) => ComponentChild}} props */
function Reviewed({ show }) {
  const answered = reviewing.answered.value;
  return [
    h(Status, { query: reviewing, busyText: 'Working out the counts…' }),
    answered &&
      h(Answer, { current: isCurrent(answered) }, show(answered.answer, answered.question.text ?? '')),
  ];
}

export const Counts = () =>
  h(Reviewed, {
    show({ summary, vertices, assumptions }) {
      const caveats = vertices
        .filter(({ caveats }) => caveats.length > 0)
        .map(({ name, caveats }) => ({ subject: name, text: caveats.join(' ') }));
      return [
        h('h2', null, summary),
        h(CountTable, { vertices }),
        h('p', { class: 'note' }, 'Press a vertex for the steps behind its count.'),
        h(Section, { title: 'What the counts depend on', items: groupByText(caveats) }),
        h(Section, { title: 'Assumed', label: 'Assumed', items: groupByText(assumptions) }),
      ];
    },
  });

export const Advice = () =>
  h(Reviewed, {
    show: ({ advice, diagnostics }, text) => [
      h('h2', null, advice.length > 0 ? 'Possible problems, most serious first' : 'No problems found.'),
      advice.length === 0 &&
        h(
          'p',
          null,
          'Biplane looked for settings with no effect, wrong units, empty files, overflowed statistics, large ' +
            'broadcasts, hot keys, auto-parallelism pitfalls, and counts that depend on the queue’s capacity.',
        ),
      h(ProblemList, { label: 'Advice', problems: advice, text }),
      diagnostics.length > 0 &&
        h(
          Section,
          { title: 'Other warnings' },
          h(ProblemList, { label: 'Other warnings', problems: diagnostics, text }),
        ),
    ],
  });
