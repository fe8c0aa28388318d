// Buttons that write a fault into the text.

import { h } from 'preact';
import { editSteps, entries } from '../../state/edits.js';
import { playhead } from '../../state/replay.js';
import { startRun } from '../../state/runner.js';
import { button } from '../../ui/controls.js';
import { seconds } from '../../ui/format.js';
import { striking } from '../editing/changes.js';
import { currentRun } from '../state.js';

/** @import { Attempt } from '../../../build/engine.js' */

const SLOWDOWN = 3;

/**
 * A button that changes the text, as one step that can be undone, and runs again.
 * @param {string} label
 * @param {Parameters<typeof striking>[1]} victim
 * @param {Parameters<typeof striking>[2]} kind
 * @param {number | boolean} value
 */
function strike(label, victim, kind, value) {
  const onClick = async () => {
    if (await editSteps(() => striking(entries.peek(), victim, kind, value))) startRun();
  };
  return button(label, onClick, { disabled: !currentRun.value });
}

/** @param {{vertex: string, task: number, attempts: Attempt[], hasConsumers: boolean}} props */
export function TaskFaults({ vertex, task, attempts, hasConsumers }) {
  const failed = attempts.some(({ state }) => state === 'FAILED');
  return h(
    'div',
    { class: 'actions' },
    strike(failed ? 'Fail it again' : 'Fail this task', { vertex, task }, 'fail', 1),
    hasConsumers && strike('Lose its output', { vertex, task }, 'loseOutput', true),
  );
}

/** @param {{node: string}} props */
export function NodeFaults({ node }) {
  const now = playhead.value;
  return h(
    'div',
    { class: 'actions' },
    strike(`Lose ${node} at ${seconds(now)}`, { node }, 'lostAt', now / 1000),
    strike(`Slow ${node} ${SLOWDOWN}×`, { node }, 'slow', SLOWDOWN),
  );
}
