// The part of a pipeline that is drawn, in an order in which only the edges that close a cycle go back.

import { findPart } from '../../parts.js';

/** @import { Pipeline, PipelineEdge, PipelineVertex } from '../../../../build/engine.js' */
/** @import { Target } from '../../../state/target.js' */

const FULL_PAGE = { vertices: 48, edges: 128 };
export const OVERVIEW_PAGE = { vertices: 250, edges: 400 };

/**
 * @typedef {{edge: number, from: number, to: number}} Link All three index the plan's lists.
 * @typedef {{vertices: number[], edges: Link[]}} Graph
 */

/**
 * The page that contains the selection, or the first.
 * @param {Pipeline} plan
 * @param {Target | null} selection
 */
export function pageFor(plan, selection, size = FULL_PAGE) {
  const { vertex, edge } = findPart(plan, selection);
  const anchor = plan.vertices.findIndex(({ name }) => name === (vertex?.name ?? edge?.from));
  const index = Math.floor(Math.max(0, anchor) / size.vertices);
  const { vertices, edges } = subgraph(
    plan,
    (_, i) => Math.floor(i / size.vertices) === index,
    () => true,
  );
  return { index, graph: { vertices, edges: edges.slice(0, size.edges) } };
}

/**
 * @param {Pipeline} plan
 * @param {(vertex: PipelineVertex, index: number) => boolean} hasVertex
 * @param {(edge: PipelineEdge) => boolean} hasEdge An edge also needs both of its ends.
 * @returns {Graph}
 */
export function subgraph(plan, hasVertex, hasEdge) {
  const index = new Map(plan.vertices.flatMap((v, i) => (hasVertex(v, i) ? [[v.name, i]] : [])));
  const edges = plan.edges
    .map((e, edge) => ({ edge, from: index.get(e.from) ?? -1, to: index.get(e.to) ?? -1 }))
    .filter(({ edge, from, to }) => from >= 0 && to >= 0 && hasEdge(plan.edges[edge]));
  const backwards = edges.toReversed();

  /** @type {number[]} */
  const vertices = [];
  const seen = new Set();
  // Visit in reverse file order, since each finished vertex is put at the front.
  /** @param {number} vertex */
  function visit(vertex) {
    if (seen.has(vertex)) return;
    seen.add(vertex);
    for (const { from, to } of backwards) if (from === vertex) visit(to);
    vertices.unshift(vertex);
  }
  const all = [...index.values()].reverse();
  for (const vertex of all) if (plan.vertices[vertex].kind === 'source') visit(vertex);
  all.forEach(visit);
  return { vertices, edges };
}
