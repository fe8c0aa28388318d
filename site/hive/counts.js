// The Counts and Advice tabs, which show the engine's review of the DAG.

import { h } from 'preact';
import { point, select, selection } from '../state/selection.js';
import { showWhy } from '../state/why.js';
import { button } from '../ui/controls.js';
import { count } from '../ui/format.js';
import { Place, ProblemList } from '../ui/problems.js';
import { Table } from '../ui/table.js';
import { Answer, List, Section, Status, Verdict } from './parts.js';
import { isCurrent, reviewing } from './queries.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Review, ReviewVertex, TaskCount } from '../../build/engine.js' */

/**
 * A count over the word for what it rests on.
 * @param {{of: TaskCount}} props
 */
export const Tally = ({ of: { text, label } }) => [
  h('span', { class: 'job-tally' }, text),
  ' ',
  h('span', { class: 'job-under' }, label),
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
  const seen = ({ observed, agrees }) =>
    observed !== undefined && [
      h('span', { class: 'job-seen' }, count(observed)),
      ' ',
      agrees !== undefined && h('span', { class: 'job-under' }, h(Verdict, { agrees })),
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
      h(Tally, { of: vertex }),
      ...(compares ? [seen(vertex)] : []),
    ]),
  });
}

/**
 * Says each thing once, after all that it is said of.
 * @param {{subject: string, text: string, place?: ComponentChild}[]} remarks
 */
function gathered(remarks) {
  /** @type {Map<string, typeof remarks>} */
  const byText = new Map();
  for (const remark of remarks) byText.set(remark.text, [...(byText.get(remark.text) ?? []), remark]);
  return Array.from(byText, ([text, alike]) => [
    h('code', null, alike.map(({ subject }) => subject).join(', ')),
    ` ${text} `,
    alike[0].place,
  ]);
}

/** @param {{show: (review: Review, text: string) => ComponentChild}} props */
function Reviewed({ show }) {
  const answered = reviewing.answered.value;
  return [
    h(Status, { query: reviewing, doing: 'Working out the counts…' }),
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
      const assumed = assumptions.map(({ subject, text, range }) => ({
        subject,
        text,
        place: h(Place, { range }),
      }));
      return [
        h('h2', null, summary),
        h(CountTable, { vertices }),
        h('p', { class: 'note' }, 'Press a vertex for the steps behind its count.'),
        caveats.length > 0 &&
          h(Section, { title: 'What the counts rest on' }, h(List, { items: gathered(caveats) })),
        assumed.length > 0 &&
          h(Section, { title: 'Assumed' }, h(List, { label: 'Assumed', items: gathered(assumed) })),
      ];
    },
  });

export const Advice = () =>
  h(Reviewed, {
    show: ({ advice, diagnostics }, text) => [
      h('h2', null, advice.length > 0 ? 'Worth a look, the gravest first' : 'Nothing here calls for advice.'),
      advice.length === 0 &&
        h(
          'p',
          null,
          'Biplane looked for idle settings, wrong units, empty files, overflowed statistics, large broadcasts, ' +
            'hot keys, the traps of auto-reduce, and counts that hang on the queue.',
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
