// The values of a DAG's plan that are compared after an edit.

import { between, count } from '../ui/format.js';
import { yamlName } from './labels.js';

/** @import { Edge, Plan, Vertex } from './figure/types.js' */

/** Each number or choice of a vertex or an edge, as it is written. */
const READINGS = {
  /** @param {Vertex} v */
  vertex: (v) => ({ tasks: count(v.parallelism), forecast: count(v.forecast?.parallelism ?? -1) }),
  /** @param {Edge} e */
  edge: (e) => ({
    movement: yamlName(e.movement),
    durability: yamlName(e.durability),
    scheduling: yamlName(e.scheduling),
    outputs: between(e.outputs),
    inputs: between(e.inputs),
    connections: count(e.connections),
  }),
  /** @param {Plan} plan */
  plan: (plan) => ({ tasks: count(plan.tasks), connections: count(plan.connections ?? -1) }),
};

/** @param {Plan | Vertex | Edge} part */
export const readingOf = (part) =>
  'vertices' in part ? READINGS.plan(part) : 'name' in part ? READINGS.vertex(part) : READINGS.edge(part);
