// Buttons that write a fault into the text.

import { h } from 'preact';
import { editSteps, entries } from '../../state/edits.js';
import { playhead } from '../../state/replay.js';
import { startRun } from '../../state/runner.js';
import { button } from '../../ui/controls.js';
import { seconds } from '../../ui/format.js';
import { addingFault } from '../editing/changes.js';
import { currentRun } from '../state.js';

/** @import { Attempt } from '../../../build/engine.js' */
/** @import { FaultKind, FaultTarget } from '../editing/changes.js' */

const SLOWDOWN = 3;

/**
 * A button that adds a fault to the text, as one undo step, and runs the DAG again.
 * @param {string} label
 * @param {FaultTarget} target
 * @param {FaultKind} kind
 * @param {number | boolean} value
 */
function faultButton(label, target, kind, value) {
  const onClick = async () => {
    if (await editSteps(() => addingFault(entries.peek(), target, kind, value))) startRun();
  };
  return button(label, onClick, { disabled: !currentRun.value });
}

/** @param {{vertex: string, task: number, attempts: Attempt[], hasConsumers: boolean}} props */
export function TaskFaults({ vertex, task, attempts, hasConsumers }) {
  const failed = attempts.some(({ state }) => state === 'FAILED');
  return h(
    'div',
    { class: 'actions' },
    faultButton(failed ? 'Fail it again' : 'Fail this task', { vertex, task }, 'fail', 1),
    hasConsumers && faultButton('Lose its output', { vertex, task }, 'loseOutput', true),
  );
}

/** @param {{node: string}} props */
export function NodeFaults({ node }) {
  const now = playhead.value;
  return h(
    'div',
    { class: 'actions' },
    faultButton(`Lose ${node} at ${seconds(now)}`, { node }, 'lostAt', now / 1000),
    faultButton(`Slow ${node} ${SLOWDOWN}×`, { node }, 'slow', SLOWDOWN),
  );
}
