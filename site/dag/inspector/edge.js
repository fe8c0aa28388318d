// An edge's numbers, what the checker makes of its script, and what a run asked of its manager.

import { Fragment, h } from 'preact';
import { Fact, Part } from '../../ui/facts.js';
import { between, className, count } from '../../ui/format.js';
import { changed } from '../compare.js';
import { Checker } from './checker.js';

/** @import { Plan, Run } from '../../../build/engine.js' */

/** @param {{ended: Run['edges'][number]}} props */
function Calls({ ended }) {
  return h(
    Part,
    { kind: 'Edge manager', title: 'in the run' },
    h(Fact, { name: 'Ended as', value: className(ended.class) }),
    h(Fact, { name: 'Connections', value: count(ended.connections) }),
    h('p', null, 'How often Tez calls each method:'),
    ended.calls.map((calls) => h(Fact, { name: calls.method, value: count(calls.count) })),
  );
}

/** @param {{edge: Plan['edges'][number], index: number, source: {text: string}, ended?: Run['edges'][number]}} props */
export function EdgeFacts({ edge, index, source, ended }) {
  const shifts = changed.value?.get(edge);
  const steps = edge.why ?? [];
  const ofRule = (/** @type {string} */ name) => steps.filter(({ rule }) => rule === name);
  const others = steps.filter(({ rule }) => rule !== 'outputs' && rule !== 'inputs');
  return h(
    Fragment,
    null,
    h('p', null, edge.summary),
    edge.movement === 'CUSTOM' && h(Checker, { key: index, source, edge: index }),
    h(Fact, {
      name: `Outputs of a task of ${edge.from}`,
      value: shifts?.outputs ?? between(edge.outputs),
      topic: 'outputs',
      steps: ofRule('outputs'),
    }),
    h(Fact, {
      name: `Inputs of a task of ${edge.to}`,
      value: shifts?.inputs ?? between(edge.inputs),
      topic: 'inputs',
      steps: ofRule('inputs'),
    }),
    h(Fact, {
      name: 'Connections',
      value: shifts?.connections ?? count(edge.connections),
      topic: 'connections',
      steps: others,
      open: true,
    }),
    edge.group && h(Fact, { name: 'Group', value: edge.group }),
    h(Fact, { name: 'Movement', value: edge.movement }),
    h(Fact, { name: 'Durability', value: edge.durability }),
    h(Fact, { name: 'Scheduling', value: edge.scheduling }),
    h(Fact, { name: 'Manager', value: className(edge.class) || 'none yet' }),
    ended?.calls?.length ? h(Calls, { ended }) : null,
  );
}
