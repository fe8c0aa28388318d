// Turns an attempt's timestamps into phases and a description.

import { seconds } from '../../ui/format.js';

/** @import { Attempt } from '../../../build/engine.js' */
/** @import { Phase } from '../figure/draw/run.js' */

/** @param {Attempt} attempt */
const failureOf = ({ state }) => (state === 'KILLED' ? 'killed' : 'failed');

/**
 * What a task is doing at a time.
 * @param {Attempt[]} attempts The task's attempts, in order.
 * @param {number} time
 * @returns {Phase}
 */
export function phaseAt(attempts, time) {
  const index = attempts.findLastIndex(({ scheduled }) => scheduled <= time);
  if (index < 0) return 'unscheduled';
  const { ready, ended, state } = attempts[index];
  if (time >= ended) return state === 'SUCCEEDED' ? 'done' : failureOf(attempts[index]);
  const doing = time >= ready ? 'working' : 'waiting';
  // A retry is scheduled at once, so a failure would otherwise never show.
  return index > 0 ? `${failureOf(attempts[index - 1])} ${doing}` : doing;
}

/** @param {Attempt} attempt */
export const taskName = ({ vertex, task }) => `${vertex}.${task}`;

/**
 * The intervals of an attempt that are not empty, each with what the attempt does in it.
 * @param {Attempt} attempt
 */
export const intervalsOf = ({ scheduled, launched, ready, ended, waitedFor }) =>
  [
    { kind: 'queued', from: Number(scheduled), to: Number(launched), does: 'waits for a container' },
    { kind: 'waiting', from: Number(launched), to: Number(ready), does: `waits for ${waitedFor ?? 'input'}` },
    { kind: 'working', from: Number(ready), to: Number(ended), does: 'works' },
  ].filter(({ from, to }) => to > from);

/** @type {Record<string, string>} */
const ENDINGS = { SUCCEEDED: 'succeeds', FAILED: 'fails', KILLED: 'is killed' };

/** @param {Attempt} attempt */
export function describe(attempt) {
  const { node, scheduled, state, cause } = attempt;
  const steps = intervalsOf(attempt).map(({ does, to }) => `${does} until ${seconds(to)}, `);
  const name = `${taskName(attempt)}, attempt ${attempt.attempt}${node ? ` on ${node}` : ''}`;
  const end = cause ? `${ENDINGS[state]}: ${cause}` : ENDINGS[state];
  return `${name}: scheduled at ${seconds(scheduled)}, ${steps.join('')}and ${end}.`;
}
