// What the figure, its table and its spoken form say of a vertex or an edge.

import { className, count, counted } from '../ui/format.js';

/** @import { Edge, Vertex } from './figure/types.js' */

/**
 * An engine constant as a file would spell it: SCATTER_GATHER is "scatter-gather".
 * @param {string} constant
 */
export const yamlName = (constant) => constant.toLowerCase().replaceAll('_', '-');

/**
 * What the run may do to a vertex's count, as two lines, or none if the count is settled.
 * @param {Vertex} vertex
 */
export function outlookLines({ parallelism, dynamic, forecast }) {
  if (!forecast) return dynamic ? [parallelism < 0 ? 'decided' : 'may change', 'in the run'] : [];
  if (forecast.parallelism === parallelism) return [`stays ${count(parallelism)}`, 'in the run'];
  return [`${count(parallelism)} → ${count(forecast.parallelism)}`, 'in the run'];
}

/** @param {Vertex} vertex */
export const outlook = (vertex) => outlookLines(vertex).join(' ');

/**
 * Whether a vertex's count is that of one simulated placement of its input's blocks.
 * @param {Vertex} vertex
 */
export const isEstimated = ({ input, parallelism }) =>
  input?.estimated === true && input.groups === parallelism;

/**
 * A vertex's count, as in "3 tasks" or "≈81 tasks".
 * @param {Vertex} vertex
 */
export const tasksOf = (vertex) => (isEstimated(vertex) ? '≈' : '') + counted(vertex.parallelism, 'task');

/**
 * Whether the file's parallelism is what gives a vertex its count, so that a stepper would work.
 * @param {Vertex} vertex
 */
export const isDeclared = ({ why }) =>
  why.findLast(({ values }) => values?.some(({ name }) => name === 'parallelism'))?.rule === 'declared';

/**
 * The name of a CUSTOM edge's router, or "" if it has none yet or is no such edge.
 * @param {Edge} edge
 */
export function routerOf(edge) {
  const name = edge.movement === 'CUSTOM' ? className(edge.class) : '';
  // A script or a plugin has only the name of the class that it would extend.
  return name === 'EdgeManagerPluginOnDemand' ? 'your own router' : name.replace('EdgeManager', '');
}
