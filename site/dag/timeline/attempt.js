// An attempt's times, read as phases and as words.

import { seconds } from '../../ui/format.js';

/** @import { Attempt } from '../../../build/engine.js' */
/** @import { Phase } from '../figure/draw/run.js' */

/** @param {Attempt} attempt */
const mishapOf = ({ state }) => (state === 'KILLED' ? 'killed' : 'failed');

/**
 * What a task is doing at a time.
 * @param {Attempt[]} attempts The task's own, in order.
 * @param {number} time
 * @returns {Phase}
 */
export function phaseAt(attempts, time) {
  const index = attempts.findLastIndex(({ scheduled }) => scheduled <= time);
  if (index < 0) return 'unscheduled';
  const { ready, ended, state } = attempts[index];
  if (time >= ended) return state === 'SUCCEEDED' ? 'done' : mishapOf(attempts[index]);
  const doing = time >= ready ? 'working' : 'waiting';
  // A retry is scheduled at once, so a failure would otherwise never show.
  return index > 0 ? `${mishapOf(attempts[index - 1])} ${doing}` : doing;
}

/** @param {Attempt} attempt */
export const taskName = ({ vertex, task }) => `${vertex}.${task}`;

/**
 * An attempt's stretches that take any time, each with what it does meanwhile.
 * @param {Attempt} attempt
 */
export const stretches = ({ scheduled, launched, ready, ended, waitedFor }) =>
  [
    { kind: 'queued', from: Number(scheduled), to: Number(launched), does: 'waits for a container' },
    { kind: 'waiting', from: Number(launched), to: Number(ready), does: `waits for ${waitedFor ?? 'input'}` },
    { kind: 'working', from: Number(ready), to: Number(ended), does: 'works' },
  ].filter(({ from, to }) => to > from);

/** @param {Attempt} attempt */
export const ending = ({ state }) => ({ SUCCEEDED: 'succeeds', FAILED: 'fails', KILLED: 'is killed' })[state];

/** @param {Attempt} attempt */
export function describe(attempt) {
  const { node, scheduled, cause } = attempt;
  const steps = stretches(attempt).map(({ does, to }) => `${does} until ${seconds(to)}, `);
  const name = `${taskName(attempt)}, attempt ${attempt.attempt}${node ? ` on ${node}` : ''}`;
  const end = cause ? `${ending(attempt)}: ${cause}` : ending(attempt);
  return `${name}: scheduled at ${seconds(scheduled)}, ${steps.join('')}and ${end}.`;
}
