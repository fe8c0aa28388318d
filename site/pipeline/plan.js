import { EngineError } from '../engine/client.js';
import { call } from '../engine/engine.js';
import { edgeTarget, vertexTarget } from '../state/target.js';
import { pipelineRules } from './state.js';

/** @import { Pipeline } from '../../build/engine.js' */
/** @import { Planned, Source } from '../state/kind.js' */

/**
 * @param {Source} written A pipeline reads no files of records, so their bindings are left out.
 * @param {AbortSignal} signal
 * @returns {Promise<Planned<Pipeline>>}
 */
export async function plan({ inputs: _, ...source }, signal) {
  const result = await call('pipeline', source, { signal });
  const { valid, rules, diagnostics, vertices, edges } = result;
  if (rules) pipelineRules.value = rules;
  if (!valid) throw new EngineError({ code: 'invalid', message: 'The pipeline is not valid.', diagnostics });
  const declarations = [
    ...vertices.map(({ range, name }) => ({ range, target: vertexTarget(name) })),
    ...edges.map(({ range }, edge) => ({ range, target: edgeTarget(edge) })),
  ];
  return { plan: result, source, problems: diagnostics, declarations };
}
