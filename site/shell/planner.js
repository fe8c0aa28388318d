// Plans the document whenever it changes, as a DAG or as a pipeline.

import { batch, signal, untracked } from '@preact/signals';
import * as dag from '../dag/index.js';
import { EngineError } from '../engine/client.js';
import { call, engine } from '../engine/engine.js';
import { opening } from '../engine/opening.js';
import { checked, latestPlan, setCurrent, stale, textKind } from '../state/current.js';
import { activeDocument, source } from '../state/documents.js';
import { latestOnly } from '../state/latest-only.js';
import { notify, offerReload, offerRetry } from '../state/notices.js';

/** @import { Diagnostic } from '../../build/engine.js' */
/** @import { Kind, Planned, Source } from '../state/kind.js' */

/** Counts the presses of "Try again". */
const retries = signal(0);

/** Whether the engine has answered a request. */
export const engineReady = signal(false);

/** The build planned the opening DAG, so showing it needs no engine. */
export function showOpeningPlan() {
  textKind.value = dag;
  setCurrent(dag, {});
  showBuiltPlan(source.value);
}

/** Lesson 1 has the opening DAG's text too. A mask or a bound file would change its plan. @param {Source} input */
function showBuiltPlan(input) {
  const isOpening = input.text === opening.examples[0].text && Object.keys(input).length === 1;
  if (isOpening) showPlan(dag, dag.openingPlan(input));
}

export function startPlanning() {
  showOpeningPlan();
  engine.onHealth = reportHealth;
  latestOnly((signal) => {
    retries.value;
    if (!engineReady.peek()) untracked(() => showBuiltPlan(source.value));
    return replan(source.value, signal);
  });
}

/** @type {(input: Source, signal: AbortSignal) => Promise<void>} */
async function replan(input, signal) {
  try {
    const found = await planAsAnyKind(input, signal);
    if (signal.aborted) return;
    if (found) showPlan(found.kind, found.planned);
    else keepLastPlan([]);
  } catch (error) {
    if (!(error instanceof EngineError) || signal.aborted) throw error;
    // If the engine fails to start, the plan from the build is still right for the opening text.
    if (error.isEngineFailure && latestPlan.peek()?.source === input) return;
    keepLastPlan(error.isEngineFailure ? [] : error.problems);
  }
}

/**
 * Most texts are DAGs, so `detect` is called only for a text that fails to plan as one.
 * @param {Source} input
 * @param {AbortSignal} signal
 * @returns {Promise<{kind: Kind, planned: Planned<unknown>} | null>} Null if the kind's code did not load.
 */
async function planAsAnyKind(input, signal) {
  try {
    return { kind: dag, planned: await dag.plan(input, signal) };
  } catch (error) {
    if (!(error instanceof EngineError) || error.isEngineFailure) throw error;
    const detected = await call('detect', { text: input.text }, { signal });
    const kind = detected.kind === 'pipeline' ? await loadPipeline() : dag;
    if (!kind || signal.aborted) return null;
    textKind.value = kind;
    if (kind === dag) throw error;
    return { kind, planned: await kind.plan(input, signal) };
  }
}

/** The first screen does not wait for this code. @returns {Promise<Kind | void>} */
const loadPipeline = () =>
  import('../pipeline/index.js').catch(() =>
    offerReload('pipelines', 'The pipeline view could not be loaded. Your text is kept.'),
  );

/** @type {(kind: Kind, planned: Planned<unknown>) => void} */
function showPlan(kind, planned) {
  const { id, text } = activeDocument.peek();
  batch(() => {
    textKind.value = kind;
    setCurrent(kind, { plan: { ...planned, documentId: id } });
    checked.value = { text, problems: planned.problems };
    stale.value = false;
    notify('engine', null);
  });
}

/** @param {Diagnostic[]} problems */
function keepLastPlan(problems) {
  const { id, text } = activeDocument.peek();
  batch(() => {
    if (latestPlan.peek()?.documentId !== id) setCurrent(dag, { plan: null });
    checked.value = { text, problems };
    stale.value = true;
  });
}

/** @param {EngineError | null} failure */
function reportHealth(failure) {
  document.documentElement.dataset.engine = failure?.code === 'unloaded' ? 'failed' : 'ready';
  if (failure) offerRetry(failure, () => retries.value++);
  else engineReady.value = true;
}
