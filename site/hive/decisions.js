// The Log tab: each decision in an application master's log, explained and cross-checked by the engine.

import { h } from 'preact';
import { Steps } from '../ui/facts.js';
import { count } from '../ui/format.js';
import { Table } from '../ui/table.js';
import { Fold, List, Verdict } from './parts.js';
import { imported } from './pastes.js';

/** @param {{decision: import('../../build/engine.js').ImportedDecision, open: boolean}} props */
const Decision = ({ decision: { paste, line, dag, summary, why, checks, agrees, verdict }, open }) => [
  h('p', { class: 'note' }, `${paste}, line ${count(line)}`, dag && ` · ${dag}`),
  h('h3', null, summary),
  verdict && h('p', null, agrees === undefined ? verdict : h(Verdict, { agrees }, verdict)),
  h(
    Fold,
    { label: 'Step by step', open },
    h(Steps, { steps: why }),
    checks &&
      h(Table, {
        label: `Checks of ${paste}, line ${line}`,
        columns: ['Quantity', { title: 'Log', numeric: true }, { title: 'Biplane', numeric: true }],
        rows: checks.map(({ what, logged, computed }) => [
          what,
          count(logged),
          h(Verdict, { agrees: logged === computed }, count(computed)),
        ]),
      }),
  ),
];

export const Decisions = () => [
  h('h2', null, 'What Tez decided'),
  h(List, {
    class: 'job-entries job-decisions',
    label: 'Decisions',
    items: (imported.value?.decisions ?? []).map((decision, _, all) =>
      h(Decision, { decision, open: all.length === 1 }),
    ),
  }),
];
