// How a pipeline's plan differs from the pinned one, or else from the one before the last edit.

import { trackComparison } from '../diagram/baseline.js';
import { count } from '../ui/format.js';
import { conditionOf, kindOf, windowOf } from './labels.js';
import { planned } from './state.js';

/** @import { Pipeline, PipelineEdge, PipelineVertex } from '../../build/engine.js' */

/**
 * The values to compare, as they are displayed. A value that an exercise hides is "?".
 * @param {Pipeline | PipelineVertex | PipelineEdge} part
 * @returns {Record<string, string>}
 */
function comparedValues(part) {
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

export const comparison = trackComparison(planned, comparedValues);

/** @typedef {NonNullable<typeof comparison.differences.value>['changed']} Changed */
