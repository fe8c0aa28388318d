// The open document's plan and run, while it is a pipeline.

import { signal } from '@preact/signals';
import { currentAs } from '../state/current.js';

/** @import { Pipeline, Stream, StreamSeries } from '../../build/engine.js' */
/** @import { FinishedRun, Planned } from '../state/kind.js' */

/** @typedef {FinishedRun & {result: Stream, series: StreamSeries | null}} PipelineRun Without `series` it has no replay. */

export const { planned, run } = /** @type {typeof currentAs<Planned<Pipeline>, PipelineRun>} */ (currentAs)(
  'pipeline',
);

/** The rule set that the text selects, even if the pipeline is invalid under it. */
export const pipelineRules = signal('');
