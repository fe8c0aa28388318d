// Each decision in an application master's log, explained and cross-checked by the engine.

import { h } from 'preact';
import { Steps } from '../ui/facts.js';
import { count } from '../ui/format.js';
import { Table } from '../ui/table.js';
import { Disclosure, List, Verdict } from './parts.js';
import { ReportSection } from './sections.js';

/** @param {{decision: import('../../build/engine.js').ImportedDecision}} props */
const Decision = ({ decision: { paste, line, dag, summary, why, checks, agrees, verdict } }) => [
  h('p', { class: 'note' }, `${paste}, line ${count(line)}`, dag && ` · ${dag}`),
  h('h3', null, summary),
  verdict && h('p', null, agrees === undefined ? verdict : h(Verdict, { agrees }, verdict)),
  h(
    Disclosure,
    { label: 'Step by step' },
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

/** @param {{job: import('../../build/engine.js').Import}} props */
export const Decisions = ({ job: { decisions } }) =>
  decisions.length > 0 &&
  h(
    ReportSection,
    { id: 'job-log', title: 'What Tez decided' },
    h(List, {
      class: 'job-entries job-decisions',
      label: 'Decisions',
      items: decisions.map((decision) => h(Decision, { decision })),
    }),
  );
