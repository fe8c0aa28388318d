// The Tune tab: "I want about N tasks", and the settings that the engine finds for that.

import { signal } from '@preact/signals';
import { Fragment, h } from 'preact';
import { plan } from '../dag/state.js';
import { stale } from '../state/current.js';
import { source } from '../state/documents.js';
import { Steps } from '../ui/facts.js';
import { Table } from '../ui/table.js';
import { Tally, VertexName } from './counts.js';
import { Answer, Fold, List, Section, Status } from './parts.js';
import { isCurrent, tuning } from './queries.js';
import { isApplied, SetLines } from './set-lines.js';

/** @import { Effect, Proposal, Role, Tuning } from '../../build/engine.js' */

/** @typedef {{label: string, role?: Role, vertex?: string}} Aim */

/** Up to so many vertices, those that a proposal leaves alone are listed too. */
const SMALL_JOB = 8;

/** The form's values, which outlast a look at another tab. */
const wish = signal({ tasks: '', aim: '' });

function Wish() {
  const vertices = plan.value?.vertices ?? [];
  /** @type {Aim[]} */
  const aims = [
    ...(vertices.some(({ input }) => input)
      ? [/** @type {Aim} */ ({ label: 'mappers', role: 'mapper' })]
      : []),
    { label: 'reducers', role: 'reducer' },
    ...vertices.map(({ name }) => ({ label: `tasks in ${name}`, vertex: name })),
  ];
  const { label, ...aim } = aims.find((candidate) => candidate.label === wish.value.aim) ?? aims[0];
  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    tuning.clear();
    tuning.ask({ ...source.value, ...aim, tasks: Number(wish.value.tasks) });
  }
  /** @param {{currentTarget: HTMLInputElement | HTMLSelectElement}} event */
  function onInput({ currentTarget: { name, value } }) {
    wish.value = { ...wish.value, [name]: value };
  }
  const number = {
    type: 'number',
    inputMode: 'numeric',
    min: 1,
    max: 2 ** 31 - 1,
    required: true,
    placeholder: '20',
  };
  return h(
    'form',
    { class: 'job-wish', onSubmit },
    h(
      'label',
      null,
      'I want about ',
      h('input', { ...number, name: 'tasks', value: wish.value.tasks, onInput }),
    ),
    h(
      'select',
      { name: 'aim', 'aria-label': 'Which tasks', value: label, onInput },
      aims.map((option) => h('option', { value: option.label }, option.label)),
    ),
    h('button', { type: 'submit', disabled: stale.value }, 'Find settings'),
  );
}

/** @param {{effects: Effect[]}} props */
function Effects({ effects }) {
  const listed =
    effects.length <= SMALL_JOB ? effects : effects.filter(({ changed, target }) => changed || target);
  return h(
    Table,
    {
      label: 'What happens to each vertex',
      hasButtons: true,
      columns: ['Vertex', { title: 'Before', numeric: true }, { title: 'After', numeric: true }],
      rows: listed.map(({ vertex, before, after, changed }) => [
        h(VertexName, { name: vertex }),
        h('span', { class: 'job-seen' }, before.text),
        changed ? h(Tally, { of: after }) : h('span', { class: 'note' }, 'same'),
      ]),
    },
    listed.length < effects.length && h('p', { class: 'note' }, 'Every other vertex keeps its count.'),
  );
}

/** @param {{proposal: Proposal, text: string}} props */
const Best = ({ proposal: { lines, changes, tradeoff, effects, why }, text }) =>
  h(
    'div',
    { role: 'group', 'aria-label': 'Best proposal' },
    h(SetLines, { lines, changes, text, primary: true }),
    h('p', null, tradeoff),
    h(Effects, { effects }),
    h(Fold, { label: 'Why this number?' }, h(Steps, { steps: why })),
  );

/** @param {{title: string, proposals: Proposal[], text: string}} props */
function Others({ title, proposals, text }) {
  if (proposals.length === 0) return null;
  const items = proposals.map(({ title: way, count, summary, tradeoff, lines, changes, effects }) => [
    h('h4', null, way, ' ', h('span', { class: 'job-tally' }, count.text)),
    h(SetLines, { lines, changes, text }),
    h('p', null, `${summary} ${tradeoff}`),
    lines.length > 0 && h(Fold, { label: 'Each vertex' }, h(Effects, { effects })),
  ]);
  return h(Section, { title }, h(List, { class: 'job-entries', label: title, items }));
}

/** @param {{answer: Tuning, text: string}} props */
const Proposals = ({ answer: { best, reasons, alternatives, nearest }, text }) => [
  best && h(Best, { proposal: best, text }),
  reasons.length > 0 && h(Section, { title: 'What stands in the way' }, h(List, { items: reasons })),
  h(Others, { title: 'Alternatives', proposals: alternatives, text }),
  h(Others, { title: 'Nearest counts', proposals: nearest, text }),
];

export function Tune() {
  const answered = tuning.answered.value;
  const { best, alternatives = [], nearest = [], summary } = answered?.answer ?? {};
  const current = isCurrent(answered) || [best ?? [], alternatives, nearest].flat().some(isApplied);
  return h(
    Fragment,
    null,
    h(Wish, null),
    h(Status, { query: tuning, doing: 'Trying settings…' }),
    h('div', { role: 'status' }, summary && h('h2', null, summary)),
    answered && !current && h('p', { class: 'note error' }, 'The DAG file has changed since. Ask again.'),
    answered
      ? h(Answer, { current }, h(Proposals, { answer: answered.answer, text: answered.question.text ?? '' }))
      : h(
          'p',
          { class: 'note' },
          'Biplane looks for the smallest change of settings, and proves it by planning the job again.',
        ),
  );
}
