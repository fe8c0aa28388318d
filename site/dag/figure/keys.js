import { directionOf } from '../../diagram/keys.js';
import { vertexTarget } from '../../state/target.js';
import { findTarget } from '../targets.js';

/** @import { Target } from '../../state/target.js' */
/** @import { Axes } from '../../diagram/layout/axes.js' */
/** @import { Edge, Link, Plan, Vertex } from './types.js' */

/**
 * The parts that are drawn, with their places.
 * @typedef {{slot: {layer: number, order: number}}} Placed
 * @typedef {{axes: Axes, vertices: (Placed & {vertex: Vertex})[], edges: (Placed & {edge: Edge, index: number})[]}} Layout
 */

export const KEY_HELP =
  'Arrow keys move along edges and between neighbours. Enter opens the tasks of a vertex, Escape goes back, and ? asks why.';

/**
 * Returns the selection after a key press, or undefined if the key does nothing here.
 * @param {string} key
 * @param {Target | null} from
 * @param {{plan: Plan, layout: Layout, links: Map<number, Link[]>}} figure
 * @returns {Target | null | undefined}
 */
export function move(key, from, { plan, layout, links }) {
  const { along, across, jump } = directionOf(key, layout.axes);

  const found = findTarget(plan, from);
  if (!from || !found) {
    const first = layout.vertices[0];
    return first && (along || across || key === 'Enter') ? vertexTarget(first.vertex.name) : undefined;
  }
  if (key === 'Escape') return from.kind === 'task' ? vertexTarget(from.vertex) : null;
  if ('members' in found) return along || across ? vertexTarget(found.members[0]) : undefined;

  if ('movement' in found) {
    if (along) return vertexTarget(along > 0 ? found.to : found.from);
    if (key === 'Enter' && found.group) return { kind: 'group', group: found.group };
    if (!across) return undefined;
    const next = neighbour(layout.edges, (placed) => placed.edge === found, across);
    return next ? { kind: 'edge', edge: next.index } : from;
  }

  const onward = plan.edges.flatMap((e, edge) => ((along > 0 ? e.from : e.to) === found.name ? [edge] : []));
  if (from.kind === 'task') {
    if (along) return followLink(from, onward);
    const by = across || jump;
    return by ? { ...from, task: Math.max(0, Math.min(found.parallelism - 1, from.task + by)) } : undefined;
  }
  if (along) return onward.length > 0 ? { kind: 'edge', edge: onward[0] } : from;
  if (key === 'Enter') return found.parallelism > 0 ? { kind: 'task', vertex: found.name, task: 0 } : from;
  if (!across) return undefined;
  const next = neighbour(layout.vertices, (placed) => placed.vertex === found, across);
  return next ? vertexTarget(next.vertex.name) : from;

  /**
   * Returns the first task linked to a task, or the vertex at the other end if the links are not drawn.
   * @type {(start: Target & {kind: 'task'}, edges: number[]) => Target}
   */
  function followLink(start, edges) {
    const [near, far] = along > 0 ? [0, 2] : [2, 0];
    const farVertex = (/** @type {number} */ edge) => plan.edges[edge][along > 0 ? 'to' : 'from'];
    for (const edge of edges) {
      const link = links.get(edge)?.find((l) => l[near] === start.task);
      if (link) return { kind: 'task', vertex: farVertex(edge), task: link[far] };
    }
    return edges.length > 0 ? vertexTarget(farVertex(edges[0])) : start;
  }
}

/**
 * Returns the next part in the same layer. The last part of a layer is followed by the first of the next.
 * @template {Placed} T
 * @param {T[]} parts
 * @param {(part: T) => boolean} isCurrent
 * @param {number} by
 */
function neighbour(parts, isCurrent, by) {
  const sorted = parts.toSorted((a, b) => a.slot.layer - b.slot.layer || a.slot.order - b.slot.order);
  return sorted[sorted.findIndex(isCurrent) + by];
}
