// The values of a DAG's plan that are compared after an edit.

import { between, count } from '../ui/format.js';
import { yamlName } from './labels.js';

/** @import { Edge, Plan, Vertex } from './figure/types.js' */

/**
 * @param {Plan | Vertex | Edge} part
 * @returns {Record<string, string>}
 */
export function comparedValues(part) {
  if ('vertices' in part) return { tasks: count(part.tasks), connections: count(part.connections ?? -1) };
  if ('name' in part)
    return { tasks: count(part.parallelism), forecast: count(part.forecast?.parallelism ?? -1) };
  return {
    movement: yamlName(part.movement),
    durability: yamlName(part.durability),
    scheduling: yamlName(part.scheduling),
    outputs: between(part.outputs),
    inputs: between(part.inputs),
    connections: count(part.connections),
  };
}
