// Keeps the plan, its problems and the figure's links in step with the text.

import { batch, effect, signal } from '@preact/signals';
import { applyEdits } from './editor/positions.js';
import { EngineError } from './engine/client.js';
import { call, engine, LONG_TIME_LIMIT } from './engine/engine.js';
import { stringify } from './engine/json.js';
import { wantedWindows } from './figure/windows.js';
import { opening } from './opening.js';
import { loadPipelines } from './pipeline/lazy.js';
import {
  checked,
  isPipeline,
  links,
  notify,
  pipelined,
  pipelineRules,
  planned,
  run,
  selection,
  setText,
  shapeTime,
  sheet,
  source,
  stale,
  streamed,
} from './state.js';

/** @import { Sheet } from './state.js' */

/** Counts the presses of "Try again". */
const retries = signal(0);

/** The plan and the windows that the figure's links belong to. */
let linked = { plan: opening.plan, windows: stringify(opening.links.map(({ window }) => window)) };

/** The opening text needs no engine. */
export function showOpeningPlan() {
  if (source.value.text !== opening.examples[0].text) return;
  planned.value = { plan: opening.plan, sheet: sheet.value, source: source.value };
  links.value = opening.links;
}

export function startPlanning() {
  showOpeningPlan();
  engine.onHealth = reportHealth;
  latestOnly((signal) => {
    retries.value;
    const at = shapeTime.value;
    return replan(sheet.value, at === undefined ? source.value : { ...source.value, at }, signal);
  });
  latestOnly(relink);
}

/**
 * Runs a task again whenever a signal that it read at its start changes, and cancels the earlier
 * one. A burst of keystrokes thus costs the request under way and one more.
 * @param {(signal: AbortSignal) => Promise<void>} task
 */
function latestOnly(task) {
  effect(() => {
    const controller = new AbortController();
    task(controller.signal).catch(reportRefusal);
    return () => controller.abort();
  });
}

/**
 * @param {Sheet} of
 * @param {{text: string, at?: number | bigint}} document
 * @param {AbortSignal} signal
 */
async function replan(of, document, signal) {
  try {
    const plan = await planUnlessPipeline(document, signal);
    isPipeline.value = !plan;
    if (!plan) return await replanPipeline(of, signal);
    // The links come first, so that the figure never shows one plan's tasks with another's wires.
    const windows = wantedWindows(plan, selection.peek());
    const drawn = await fetchLinks(document, windows, signal);
    batch(() => {
      linked = { plan, windows: stringify(windows) };
      planned.value = { plan, sheet: of, source: document };
      pipelined.value = null;
      streamed.value = null;
      links.value = drawn;
      checked.value = { text: of.text, problems: plan.diagnostics ?? [] };
      stale.value = false;
      notify('engine', null);
    });
  } catch (error) {
    if (!(error instanceof EngineError) || signal.aborted) throw error;
    // Without an engine, the opening plan is still the plan of the opening text.
    if (error.breakdown && planned.peek()?.source === document) return;
    keepLastPlan(of, error.breakdown ? [] : error.problems);
  }
}

/**
 * A text that has a plan is a DAG, so the engine is asked for its kind only if it has none.
 * @param {{text: string, at?: number | bigint}} document
 * @param {AbortSignal} signal
 */
async function planUnlessPipeline(document, signal) {
  // An engine that has restarted must run again to know the shape at a time.
  const options = document.at === undefined ? { signal } : { signal, timeLimit: LONG_TIME_LIMIT };
  try {
    return await call('plan', document, options);
  } catch (error) {
    if (!(error instanceof EngineError) || error.breakdown) throw error;
    const { kind } = await call('detect', { text: document.text }, { signal });
    if (kind === 'pipeline') return null;
    isPipeline.value = false;
    throw error;
  }
}

/**
 * @param {Sheet} of
 * @param {AbortSignal} signal
 */
async function replanPipeline(of, signal) {
  const document = { ...of.extra, text: of.text };
  const [plan, views] = await Promise.all([call('pipeline', document, { signal }), loadPipelines()]);
  if (signal.aborted) return;
  if (plan.rules) pipelineRules.value = plan.rules;
  if (!plan.valid || !views) return keepLastPlan(of, plan.diagnostics);
  batch(() => {
    pipelined.value = { plan, sheet: of, source: document };
    planned.value = null;
    run.value = null;
    checked.value = { text: of.text, problems: plan.diagnostics };
    stale.value = false;
    notify('engine', null);
  });
}

/**
 * @param {Sheet} of
 * @param {import('../build/engine.js').Diagnostic[]} problems
 */
function keepLastPlan(of, problems) {
  batch(() => {
    // Another sheet's plan is no last good plan, except under a file that was just opened.
    for (const last of [planned, pipelined]) {
      if (last.peek()?.sheet.id !== of.id && of.kind !== 'file') last.value = null;
    }
    checked.value = { text: of.text, problems };
    stale.value = true;
  });
}

/** @param {AbortSignal} signal */
async function relink(signal) {
  const [last, target] = [planned.value, selection.value];
  if (!last) return;
  const windows = wantedWindows(last.plan, target);
  const wanted = { plan: last.plan, windows: stringify(windows) };
  if (wanted.plan === linked.plan && wanted.windows === linked.windows) return;
  links.value = await fetchLinks(last.source, windows, signal);
  linked = wanted;
}

/**
 * @param {{text: string}} document
 * @param {ReturnType<typeof wantedWindows>} windows
 * @param {AbortSignal} signal
 */
async function fetchLinks(document, windows, signal) {
  if (windows.length === 0) return [];
  const answer = await call('links', { ...document, windows }, { signal });
  return windows.map((window, i) => ({ window, links: answer.links[i] }));
}

/** The edits that controls have asked for, in order. */
let edits = Promise.resolve(false);

/** @typedef {import('./editor/changes.js').Change} Change */

/** @param {Change} change */
export const editText = (change) => editSteps(() => [change]);

/**
 * Makes some of the engine's edits, all or none, as one step of the undo history, and says whether it did.
 * @param {() => Change[]} changes Called once earlier edits are in the text.
 */
export function editSteps(changes) {
  edits = edits
    .then(async () => {
      const before = sheet.peek();
      // The controls are the figure's, which may still show another sheet's plan.
      if ((planned.peek() ?? pipelined.peek())?.sheet.id !== before.id) return false;
      let { text } = before;
      for (const change of changes())
        text = applyEdits(text, (await call('edit', { text, ...change })).edits);
      if (sheet.peek() !== before) return false;
      setText(text);
      return text !== before.text;
    })
    .catch((error) => {
      reportRefusal(error);
      return false;
    });
  return edits;
}

/**
 * Shows why a call failed, unless it was cancelled or the engine's health has told already.
 * @param {unknown} error
 */
export function reportRefusal(error) {
  if (!(error instanceof EngineError)) return reportError(error);
  if (error.code !== 'canceled' && !error.breakdown) notify('engine', { text: error.message });
}

/** @param {EngineError | null} breakdown */
function reportHealth(breakdown) {
  document.documentElement.dataset.engine = breakdown?.code === 'unloaded' ? 'failed' : 'ready';
  if (breakdown) offerRetry(breakdown, () => retries.value++);
}

/**
 * @param {EngineError} breakdown
 * @param {() => void} perform
 */
export function offerRetry({ code, message }, perform) {
  const outcome =
    code === 'unloaded' ? 'Your text is kept.' : 'It has been restarted, and your text is kept.';
  notify('engine', { text: `${message} ${outcome}`, action: { label: 'Try again', perform } });
}
