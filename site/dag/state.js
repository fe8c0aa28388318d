// The open document's plan and run, while it is a DAG.

import { computed, signal } from '@preact/signals';
import { currentAs, textKind } from '../state/current.js';
import { runIsCurrent } from '../state/replay.js';

/** @import { Attempt, Plan, Profile, Run, Trace } from '../../build/engine.js' */
/** @import { FinishedRun, Planned } from '../state/kind.js' */
/** @import { Prediction } from './figure/draw/prediction.js' */
/** @import { WindowLinks } from './figure/types.js' */

/** @typedef {Planned<Plan> & {links: WindowLinks[]}} DagPlanned `links` are for the selection at that time. */

/**
 * One vertex's part in a run. If its tasks are too many for bars it has a profile, and the attempts of
 * only those that the figure draws.
 * @typedef {{vertex: Run['vertices'][number], profile?: Profile, attempts: Attempt[]}} Lane
 */

/** @typedef {FinishedRun & {result: Run, lanes: Lane[], decisions: Trace | null}} DagRun */

export const { planned, run } = /** @type {typeof currentAs<DagPlanned, DagRun>} */ (currentAs)('dag');

export const plan = computed(() => planned.value?.plan ?? null);

/** Whether the text in the editor is a DAG file, with or without errors. */
export const isDag = computed(() => textKind.value?.name === 'dag');

/** The latest run, unless the document has changed since. */
export const currentRun = computed(() => (runIsCurrent.value ? run.value : null));

/** The events of the current run that reconfigure a vertex. */
export const reshapings = computed(
  () => currentRun.value?.decisions?.events.filter(({ kind }) => kind === 'vertex-reconfigured') ?? [],
);

/** What the learner has picked on the drawing, while an exercise asks for that. */
export const prediction = signal(/** @type {Prediction | null} */ (null));
