// How a pipeline's plan differs from the pinned one, or else from the one before the last edit.

/** @import { Pipeline, PipelineEdge, PipelineVertex } from '../../build/engine.js' */
import { computed } from '@preact/signals';
import { followPlans } from '../baseline.js';
import { compareBy } from '../figure/compare.js';
import { count } from '../format.js';
import { pipelined } from '../state.js';
import { conditionOf, kindOf, windowOf } from './words.js';

export const earlier = followPlans(pipelined);

/**
 * Each number or choice, as it is written. What an exercise hides reads "?".
 * @param {Pipeline | PipelineVertex | PipelineEdge} part
 * @returns {Record<string, string>}
 */
function readingOf(part) {
  if ('from' in part) return { condition: conditionOf(part), onFull: part.onFull };
  if ('kind' in part) {
    const { partitions, replicas } = part;
    const window = windowOf(part) || 'none';
    return { kind: kindOf(part), window, partitions: count(partitions), replicas: count(replicas) };
  }
  const { vertices, edges, buffers, buckets } = part;
  const ends = vertices.filter(({ kind }) => kind === 'source' || kind === 'sink');
  return {
    buffers: vertices.some(({ partitions }) => partitions < 0) ? '?' : count(buffers.length),
    buckets: [...edges, ...ends].some(({ bucket }) => !bucket) ? '?' : count(buckets.length),
  };
}

export const comparison = computed(
  () => pipelined.value && compareBy(readingOf, earlier.baseline.value, pipelined.value.plan),
);

/** @typedef {NonNullable<typeof comparison.value>['changed']} Changed */
