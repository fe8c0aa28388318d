// Buttons that write a fault into the text.

import { h } from 'preact';
import { seconds } from '../format.js';
import { addFault } from '../runner.js';
import { currentRun, playhead } from '../state.js';

/** @import { Attempt } from '../../build/engine.js' */

const SLOWDOWN = 3;

/**
 * @param {string} label
 * @param {Parameters<typeof addFault>[0]} fault
 */
const strike = (label, fault) =>
  h('button', { type: 'button', disabled: !currentRun.value, onClick: () => addFault(fault) }, label);

/** @param {{vertex: string, task: number, attempts: Attempt[], hasConsumers: boolean}} props */
export function TaskFaults({ vertex, task, attempts, hasConsumers }) {
  const failures = attempts.filter(({ state }) => state === 'FAILED').length;
  return h(
    'div',
    { class: 'actions' },
    strike(failures > 0 ? 'Fail it again' : 'Fail this task', { vertex, task, fail: failures + 1 }),
    hasConsumers && strike('Lose its output', { vertex, task, loseOutput: true }),
  );
}

/** @param {{node: string}} props */
export function NodeFaults({ node }) {
  const now = playhead.value;
  return h(
    'div',
    { class: 'actions' },
    strike(`Lose ${node} at ${seconds(now)}`, { node, lostAt: now / 1000 }),
    strike(`Slow ${node} ${SLOWDOWN}×`, { node, slow: SLOWDOWN }),
  );
}
