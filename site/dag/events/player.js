// Moves from step to step, fetches the steps nearby, and keeps the step and the playhead together.

import { batch, effect, signal, untracked } from '@preact/signals';
import { call, LONG_TIME_LIMIT } from '../../engine/engine.js';
import { playhead, playing, seek } from '../../state/replay.js';
import { MAX_STACK } from '../figure/windows.js';
import { lastRun } from '../state.js';
import { clearFilter, filterJson } from './filter.js';
import { requestedKind, shownStep, stepWindow, watchingEvents } from './state.js';

/** @import { EventStep, Operations } from '../../../build/engine.js' */
/** @import { StepWindow } from './state.js' */

/** How many steps are fetched on each side of the one that is wanted. */
const REACH = 24;
/** The next steps are fetched when the shown one is this near an end of the window. */
const MARGIN = 6;
const STEP_MILLISECONDS = 1000;

/** Whether steps follow each other by themselves. */
export const stepping = signal(false);
/** Why the last request showed no new step, or an empty string. */
export const problem = signal('');

/** The request in flight. @type {AbortController | null} */
let request = null;
/** The index that is being fetched, so that quick presses add up. @type {number | null} */
let wanted = null;
/** The run, playhead and filter that the latest request, or the shown step, is for. */
let synced = { run: lastRun.peek(), playhead: -1, filter: '' };

/** A step's index depends on the filter, and this does not. @param {EventStep} step */
const identityOf = ({ position, kind, edge, from, to }) => JSON.stringify([position, kind, edge, from, to]);

function cancel() {
  request?.abort();
  request = null;
  wanted = null;
}

/**
 * Shows a step of a window, and moves the playhead to it. With `keepsPlayhead`, a playhead that is
 * already at or after the step does not move back.
 * @param {StepWindow} steps
 */
function show(steps, keepsPlayhead = false) {
  batch(() => {
    stepWindow.value = steps;
    const time = Number(shownStep.peek()?.time ?? playhead.peek());
    if (keepsPlayhead && time <= playhead.peek()) return;
    synced.playhead = time;
    seek(time);
  });
}

/**
 * Fetches and shows the step that a request picks. Resolves to 'missing' if the run has no such step.
 * @param {Partial<Operations['steps']['input']>} pick
 * @param {EventStep} [preferred] A step to show instead, if it is among those fetched.
 * @returns {Promise<'shown' | 'missing' | 'canceled' | 'failed'>}
 */
async function fetchStep(pick, preferred) {
  const run = lastRun.peek();
  if (!run) return 'canceled';
  cancel();
  request = new AbortController();
  const { signal } = request;
  const range = { before: REACH, after: REACH, changesOf: MAX_STACK };
  const question = { ...run.source, ...JSON.parse(filterJson.peek()), ...pick, ...range };
  try {
    const steps = await call('steps', question, { signal, timeLimit: LONG_TIME_LIMIT });
    request = null;
    wanted = null;
    problem.value = '';
    if (steps.index < 0 && steps.total > 0) return 'missing';
    const kept = preferred && steps.steps.find((step) => identityOf(step) === identityOf(preferred));
    show({ ...steps, run, index: kept?.index ?? steps.index }, 'time' in pick);
    return 'shown';
  } catch (error) {
    if (signal.aborted) return 'canceled';
    cancel();
    stepping.value = false;
    problem.value = /** @type {Error} */ (error).message;
    return 'failed';
  }
}

/** @param {number} target */
function move(target) {
  const current = stepWindow.peek();
  if (!current?.steps.length) return;
  const last = Number(current.total) - 1;
  const index = Math.max(0, Math.min(last, target));
  const [first, end] = [Number(current.steps[0].index), Number(current.steps.at(-1)?.index)];
  cancel();
  problem.value = '';
  if (first <= index && index <= end) show({ ...current, index });
  if (Math.max(0, index - MARGIN) >= first && Math.min(last, index + MARGIN) <= end) return;
  fetchStep({ index });
  wanted = index;
}

const position = () => wanted ?? Number(stepWindow.peek()?.index ?? 0);
const atEnd = () => position() >= Number(stepWindow.peek()?.total ?? 0) - 1;

/** @param {number} index */
export function goTo(index) {
  stepping.value = false;
  move(index);
}

/** @param {number} steps */
export const stepBy = (steps) => goTo(position() + steps);

export function nextDecision() {
  stepping.value = false;
  fetchStep({ index: position() + 1, nextDecision: true });
}

export function pause() {
  stepping.value = false;
}

export function playOrPause() {
  if (!stepping.peek() && atEnd()) move(0);
  stepping.value = !stepping.peek();
}

/** @param {import('./state.js').WatchedKind} kind */
async function goToFirst(kind) {
  const outcome = await fetchStep({ nextKind: kind });
  if (outcome !== 'missing') return;
  await fetchStep({ index: 0 });
  problem.value = 'This run has no such event, so it is shown from its start.';
}

effect(() => {
  const [run, kind] = [lastRun.value, requestedKind.value];
  if (stepWindow.peek()?.run !== run) stepWindow.value = null;
  if (!watchingEvents.value || !run?.lanes.length) {
    // An answer that arrives after the view has closed must not move the playhead.
    if (request) synced.playhead = -1;
    cancel();
    stepping.value = false;
    return;
  }
  playing.value = false;
  if (kind) {
    clearFilter();
    requestedKind.value = null;
  }
  const [last, now] = [synced, { playhead: playhead.value, filter: filterJson.value, run }];
  synced = now;
  untracked(() => {
    const step = shownStep.value;
    const moved = now.run !== last.run || now.playhead !== last.playhead;
    if (!kind && !moved && now.filter === last.filter) return;
    stepping.value = false;
    if (kind) goToFirst(kind);
    else if (step && !moved) fetchStep({ position: step.position }, step);
    else fetchStep({ time: Math.round(now.playhead) });
  });
});

effect(() => {
  if (!stepping.value) return;
  const timer = setInterval(() => {
    move(position() + 1);
    if (atEnd()) stepping.value = false;
  }, STEP_MILLISECONDS);
  return () => clearInterval(timer);
});
