// Reads an attempt's history. Every function takes a time, and reports only what has happened by then.

import { seconds } from '../../ui/format.js';

/** @import { Attempt } from '../../../build/engine.js' */
/** @import { Phase } from '../figure/draw/run.js' */

/** The phases of an attempt that has not ended. */
const ACTIVE = ['queued', 'waiting', 'working'];

/** @param {Attempt} attempt */
export const taskName = ({ vertex, task }) => `${vertex}.${task}`;

/** @param {string} state A vertex's. */
export const stateName = (state) => (state === 'NOT_STARTED' ? 'not started' : state);

/** @type {Record<string, string>} */
export const PHASE_NAMES = {
  queued: 'Waiting for a container',
  waiting: 'Waiting for input',
  working: 'Working',
  succeeded: 'SUCCEEDED',
  'output-lost': 'Succeeded, then FAILED',
  failed: 'FAILED',
  killed: 'KILLED',
};

/** It has no stage until it is scheduled. @type {(attempt: Attempt, now: number) => Attempt['history'][number] | undefined} */
export const stageAt = ({ history }, now) => history.findLast(({ time }) => time <= now);

/** The last time up to now at which anything about an attempt changed, or -1. @type {(attempt: Attempt, now: number) => number} */
export function lastChange({ history, waitedSince = -1 }, now) {
  const times = [...history.map(({ time }) => time), waitedSince].map(Number);
  return Math.max(-1, ...times.filter((time) => time <= now));
}

/** The source task that an attempt is known to wait for, or to have waited for. @type {(attempt: Attempt, now: number) => string | undefined} */
export const waitedFor = (attempt, now) =>
  (attempt.waitedSince ?? 0) <= now ? attempt.waitedFor : undefined;

/**
 * What the figure shows for a task.
 * @param {Attempt[]} attempts The task's attempts, in order.
 * @param {number} now
 * @returns {Phase}
 */
export function phaseAt(attempts, now) {
  const phases = attempts.flatMap((attempt) => stageAt(attempt, now)?.phase ?? []);
  const [phase, previous] = [phases.at(-1), phases.at(-2)];
  /** @param {string} ending */
  const failure = (ending) => (ending === 'killed' ? 'killed' : 'failed');
  if (!phase) return 'unscheduled';
  if (phase === 'succeeded') return 'done';
  if (!ACTIVE.includes(phase)) return failure(phase);
  const doing = phase === 'working' ? 'working' : 'waiting';
  // A retry is scheduled at once, so a failure would otherwise never show.
  return previous ? `${failure(previous)} ${doing}` : doing;
}

/**
 * The intervals in which an attempt waits or works, including those still ahead.
 * @param {Attempt} attempt
 * @param {number} now
 */
export function intervalsOf(attempt, now) {
  /** @type {Partial<Record<string, string>>} */
  const waits = { queued: 'a container', waiting: waitedFor(attempt, now) ?? 'input' };
  return attempt.history.flatMap(({ phase, time }, i, history) =>
    ACTIVE.includes(phase)
      ? [{ phase, from: Number(time), to: Number(history[i + 1].time), waitsFor: waits[phase] }]
      : [],
  );
}

/** @type {(attempt: Attempt, now: number) => string} */
export function describe(attempt, now) {
  const { node, scheduled, launched, ended, explanation, rerunCause } = attempt;
  const name = `${taskName(attempt)}, attempt ${attempt.attempt}`;
  const stage = stageAt(attempt, now);
  if (!stage) return `${name}: not scheduled yet.`;
  const steps = intervalsOf(attempt, now)
    .filter(({ from }) => from <= now)
    .map(({ to, waitsFor }) => {
      if (to > now) return waitsFor ? `is waiting for ${waitsFor}.` : 'is working.';
      return `${waitsFor ? `waited for ${waitsFor}` : 'worked'} until ${seconds(to)}`;
    });
  /** @type {Partial<Record<string, string>>} */
  const endings = {
    succeeded: 'succeeded.',
    'output-lost': `succeeded. It failed at ${seconds(stage.time)}: ${explanation}`,
    failed: `failed: ${explanation}`,
    killed: `was killed: ${explanation}`,
  };
  if (ended <= now) steps.push(endings[stage.phase] ?? '');
  const place = node && launched <= now ? ` on ${node}` : '';
  const start = `scheduled at ${seconds(scheduled)}${rerunCause ? ` because ${rerunCause.text}` : ''}`;
  return `${name}${place}: ${[start, ...steps.slice(0, -1)].join(', ')}, and ${steps.at(-1)}`;
}
