// The open document's plan and run, while it is a pipeline.

import { signal } from '@preact/signals';
import { currentAs } from '../state/current.js';

/** @import { Pipeline, Stream, StreamSeries } from '../../build/engine.js' */
/** @import { FinishedRun, Planned } from '../state/kind.js' */

/** @typedef {FinishedRun & {result: Stream, series: StreamSeries | null}} PipelineRun Without `series` it has no replay. */

export const { planned, run } = /** @type {typeof currentAs<Planned<Pipeline>, PipelineRun>} */ (currentAs)(
  'pipeline',
);

/** The rules that the text asks for, even if it breaks them. */
export const pipelineRules = signal('');
