// The engine's results for the open document, whether that is a DAG or a pipeline.

import { computed, signal } from '@preact/signals';

/** @import { ReadonlySignal } from '@preact/signals' */
/** @import { Diagnostic } from '../../build/engine.js' */
/** @import { FinishedRun, Kind, Planned } from './kind.js' */

/**
 * @typedef {object} Current
 * @property {Kind | null} kind The kind that made the plan and the run. It is null only before start-up.
 * @property {(Planned<unknown> & {documentId: string}) | null} plan The last good plan.
 * @property {FinishedRun | null} run The latest run, which may be of an earlier text.
 */

export const current = signal(/** @type {Current} */ ({ kind: null, plan: null, run: null }));

export const latestPlan = computed(() => current.value.plan);
export const latestRun = computed(() => current.value.run);

/** The kind of the text in the editor. While the text has errors, the last good plan may be of another. */
export const textKind = signal(/** @type {Kind | null} */ (null));

/** Whether the engine rejected, or failed on, a text that is newer than the plan. */
export const stale = signal(false);

/** The engine's latest diagnostics, with the text that their ranges refer to. */
export const checked = signal(
  /** @type {{text: string, problems: Diagnostic[]}} */ ({ text: '', problems: [] }),
);

export const problems = computed(() => checked.value.problems);

/**
 * Sets the plan or the run. A change of kind drops the other one.
 * @param {Kind} kind
 * @param {Partial<Pick<Current, 'plan' | 'run'>>} change
 */
export function setCurrent(kind, change) {
  const last = current.peek();
  current.value = { ...(last.kind === kind ? last : { kind, plan: null, run: null }), ...change };
}

export function closeRun() {
  current.value = { ...current.peek(), run: null };
}

/**
 * The plan and the run with one kind's own types. Both are null while another kind is open.
 * @template {Planned<unknown>} P
 * @template {FinishedRun} R
 * @param {Kind['name']} name
 * @returns {{planned: ReadonlySignal<(P & {documentId: string}) | null>, run: ReadonlySignal<R | null>}}
 */
export function currentAs(name) {
  const own = computed(() => (current.value.kind?.name === name ? current.value : null));
  return {
    planned: computed(() => /** @type {P & {documentId: string}} */ (own.value?.plan) ?? null),
    run: computed(() => /** @type {R} */ (own.value?.run) ?? null),
  };
}
