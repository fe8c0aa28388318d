// An edge's numbers, the result of checking its script, and the calls that a run made to its edge manager.

import { h } from 'preact';
import { Fact, Part } from '../../ui/facts.js';
import { between, className, count } from '../../ui/format.js';
import { changed } from '../compare.js';
import { Checker } from './checker.js';

/** @import { Plan, Run } from '../../../build/engine.js' */

/** @type {Record<string, string>} */
const MOVEMENT_TERMS = {
  ONE_TO_ONE: 'one-to-one',
  BROADCAST: 'broadcast',
  SCATTER_GATHER: 'scatter-gather',
  CUSTOM: 'custom-edge',
};

/** @param {{outcome: Run['edges'][number]}} props */
function Calls({ outcome }) {
  return h(
    Part,
    { kind: 'Edge manager', title: 'in the run', term: 'edge-manager' },
    h(Fact, { name: 'Ended as', value: className(outcome.class) }),
    h(Fact, { name: 'Connections', value: count(outcome.connections), term: 'connection' }),
    h('p', null, 'How often Tez calls each method:'),
    outcome.calls.map((calls) => h(Fact, { name: calls.method, value: count(calls.count) })),
  );
}

/** @param {{edge: Plan['edges'][number], index: number, source: {text: string}, outcome?: Run['edges'][number]}} props */
export function EdgeFacts({ edge, index, source, outcome }) {
  const changes = changed.value?.get(edge);
  const steps = edge.why ?? [];
  const ofRule = (/** @type {string} */ name) => steps.filter(({ rule }) => rule === name);
  const others = steps.filter(({ rule }) => rule !== 'outputs' && rule !== 'inputs');
  return [
    h('p', null, edge.summary),
    edge.movement === 'CUSTOM' && h(Checker, { key: index, source, edge: index }),
    h(Fact, {
      name: `Outputs of a task of ${edge.from}`,
      value: changes?.outputs ?? between(edge.outputs),
      topic: 'outputs',
      term: 'physical-output',
      steps: ofRule('outputs'),
    }),
    h(Fact, {
      name: `Inputs of a task of ${edge.to}`,
      value: changes?.inputs ?? between(edge.inputs),
      topic: 'inputs',
      term: 'physical-input',
      steps: ofRule('inputs'),
    }),
    h(Fact, {
      name: 'Connections',
      value: changes?.connections ?? count(edge.connections),
      topic: 'connections',
      term: 'connection',
      steps: others,
      open: true,
    }),
    edge.group && h(Fact, { name: 'Group', value: edge.group, term: 'vertex-group' }),
    h(Fact, {
      name: 'Movement',
      value: edge.movement,
      term: 'data-movement',
      valueTerm: MOVEMENT_TERMS[edge.movement],
    }),
    h(Fact, { name: 'Durability', value: edge.durability, term: 'durability' }),
    h(Fact, { name: 'Scheduling', value: edge.scheduling, term: 'scheduling-type' }),
    h(Fact, { name: 'Manager', value: className(edge.class) || 'none yet', term: 'edge-manager' }),
    outcome?.calls?.length ? h(Calls, { outcome }) : null,
  ];
}
