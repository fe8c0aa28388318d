// The part of a pipeline that is drawn, in an order in which only the edges that close a cycle go back.

/** @import { Pipeline } from '../../../../build/engine.js' */

export const MAX_VERTICES = 48;
const MAX_EDGES = 128;

/**
 * @typedef {{edge: number, from: number, to: number}} Link All three index the plan's lists.
 * @typedef {{vertices: number[], edges: Link[]}} Graph
 */

/**
 * @param {Pipeline} plan
 * @param {number} page Which page of MAX_VERTICES vertices to take.
 * @returns {Graph}
 */
export function graphOf(plan, page) {
  const first = page * MAX_VERTICES;
  const index = new Map(plan.vertices.slice(first, first + MAX_VERTICES).map((v, i) => [v.name, first + i]));
  const edges = plan.edges
    .map((e, edge) => ({ edge, from: index.get(e.from) ?? -1, to: index.get(e.to) ?? -1 }))
    .filter(({ from, to }) => from >= 0 && to >= 0)
    .slice(0, MAX_EDGES);

  /** @type {number[]} */
  const vertices = [];
  const seen = new Set();
  // Visit in reverse file order, since each finished vertex is put at the front.
  /** @param {number} vertex */
  function visit(vertex) {
    if (seen.has(vertex)) return;
    seen.add(vertex);
    for (const { from, to } of edges.toReversed()) if (from === vertex) visit(to);
    vertices.unshift(vertex);
  }
  const all = [...index.values()].reverse();
  for (const vertex of all) if (plan.vertices[vertex].kind === 'source') visit(vertex);
  all.forEach(visit);
  return { vertices, edges };
}
