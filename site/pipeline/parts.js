// A pipeline's parts as selection targets. A buffer is a partition of its vertex, as a task is in a DAG,
// so it uses the target kind "task". A bucket is selected with the edge or the vertex that owns it.

import { edgeTarget, targetKey, vertexTarget } from '../state/target.js';
import { groupBy } from '../ui/group-by.js';

/** @import { Pipeline, PipelineBuffer, PipelineEdge, PipelineVertex, Snapshot, StreamWindow } from '../../build/engine.js' */
/** @import { Target } from '../state/target.js' */

/** @typedef {Omit<Snapshot, 'events' | 'moreEvents' | 'series'>} StreamState A pipeline at one time. */

/** @type {(vertex: string, partition: number) => Target} */
export const bufferTarget = (vertex, task) => ({ kind: 'task', vertex, task });

/**
 * The part that a target refers to. An edit may have removed it.
 * @param {Pipeline} plan
 * @param {Target | null | undefined} target
 * @returns {{vertex?: PipelineVertex, edge?: PipelineEdge, buffer?: PipelineBuffer}}
 */
export function findPart(plan, target) {
  if (!target || target.kind === 'group') return {};
  if (target.kind === 'edge') return { edge: plan.edges[target.edge] };
  const vertex = plan.vertices.find(({ name }) => name === target.vertex);
  return { vertex, buffer: target.kind === 'task' ? vertex?.buffers[target.task] : undefined };
}

/**
 * The keys of a target and of the parts to highlight with it, or null if nothing is in focus.
 * @param {Pipeline} plan
 * @param {Target | null} focus
 */
export function counterparts(plan, focus) {
  const { vertex, edge, buffer } = findPart(plan, focus);
  if (!vertex && !edge) return null;
  const highlighted = new Set([targetKey(focus)]);
  plan.edges.forEach((e, index) => {
    if (e !== edge && e.to !== vertex?.name && (buffer || e.from !== vertex?.name)) return;
    highlighted.add(`edge:${index}`).add(`vertex:${e.from}`).add(`vertex:${e.to}`);
    if (!buffer) highlighted.add(`tasks:${e.to}`);
  });
  return highlighted;
}

/**
 * The edge that holds a window back, or else the window's vertex.
 * @param {Pipeline} plan
 * @param {StreamWindow} window
 */
export function blockerOf(plan, { vertex, heldBy }) {
  const edge = plan.edges.findIndex(({ from, to }) => from === heldBy?.input && to === vertex);
  return edge < 0 ? vertexTarget(vertex) : edgeTarget(edge);
}

/** @param {StreamWindow[]} windows */
const byVertex = (windows) => groupBy(windows, ({ vertex }) => vertex);

/**
 * For each reduce vertex, the oldest window that would stay open however long the run went on.
 * @param {StreamState} state
 */
export function stuckWindows({ open }) {
  const stuck = open.filter(({ heldBy }) => heldBy?.never).sort((a, b) => Number(a.end) - Number(b.end));
  return [...byVertex(stuck).values()].map(([oldest]) => oldest);
}

/**
 * Indexes a state by name. Two edges' buckets may share a name, so those are keyed by edge index.
 * @param {StreamState} state
 */
export function indexState(state) {
  const ofEdges = state.buckets.filter(({ kind }) => kind === 'edge');
  const ofVertices = state.buckets.filter(({ kind }) => kind !== 'edge');
  return {
    state,
    vertices: new Map(state.vertices.map((vertex) => [vertex.name, vertex])),
    buffers: new Map(state.buffers.map((buffer) => [buffer.name, buffer])),
    edgeBuckets: new Map(ofEdges.map((bucket) => [bucket.owner, bucket])),
    vertexBuckets: new Map(ofVertices.map((bucket) => [state.vertices[bucket.owner].name, bucket])),
    open: byVertex(state.open),
    stuck: stuckWindows(state),
  };
}

/** @typedef {ReturnType<typeof indexState>} Moment */

/** @type {(edge: PipelineEdge, moment: Moment) => StreamWindow | undefined} */
export const windowHeldBy = ({ from, to }, { stuck }) =>
  stuck.find(({ vertex, heldBy }) => vertex === to && heldBy?.input === from);
