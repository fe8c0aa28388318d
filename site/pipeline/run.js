import { call } from '../engine/engine.js';
import { progress } from '../state/runner.js';
import { seconds } from '../ui/format.js';

/** @import { CallOptions } from '../engine/client.js' */
/** @import { Source } from '../state/kind.js' */
/** @import { PipelineRun } from './state.js' */

/**
 * Runs a pipeline, and leaves the playhead at the end, which is what the result's summary describes.
 * @param {Source} source
 * @param {CallOptions} options
 * @returns {Promise<PipelineRun>}
 */
export async function run(source, options) {
  // The first pass fills half of the progress bar. The second pass reports no progress.
  const onProgress = ({ completed = 0, tasks = 1 }) => {
    progress.value = { completed, tasks: 2 * tasks, text: 'Pass 1 of 2: running the pipeline' };
  };
  onProgress({});
  const result = await call('stream', source, { ...options, onProgress });
  // An exercise's mask, or a run that could not start, leaves nothing to replay.
  const replayable = result.vertices.length > 0;
  if (replayable) {
    progress.value = { completed: 1, tasks: 2, text: `Pass 2 of 2: sampling its ${seconds(result.time)}` };
  }
  const first = replayable ? await call('snapshot', { ...source, at: 0, series: true }, options) : null;
  const duration = Number(result.time);
  return { result, series: first?.series ?? null, source, duration, opensAt: duration };
}
