import { directionOf } from '../../diagram/keys.js';
import { edgeTarget, vertexTarget } from '../../state/target.js';
import { bufferTarget, findPart } from '../parts.js';

/** @import { Pipeline } from '../../../build/engine.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Picture } from './figure.js' */

export const KEY_HELP =
  'Arrow keys move along edges and between neighbours. Enter opens the buffers of a vertex, and Escape goes back.';

/**
 * Returns the selection after a key press, or undefined if the key does nothing here.
 * @type {(key: string, from: Target | null, plan: Pipeline, picture: Picture) => Target | null | undefined}
 */
export function move(key, from, plan, { axes, graph }) {
  const { along, across, jump } = directionOf(key, axes);
  const { vertex, edge, buffer } = findPart(plan, from);
  /** @type {(index: number, items: unknown[]) => number} */
  const within = (index, items) => Math.max(0, Math.min(items.length - 1, index));

  if (edge) {
    if (along) return vertexTarget(along > 0 ? edge.to : edge.from);
    if (across) return edgeTarget(within(plan.edges.indexOf(edge) + across, plan.edges));
    return key === 'Escape' ? null : undefined;
  }
  if (!vertex)
    return along || across || key === 'Enter'
      ? vertexTarget(plan.vertices[graph.vertices[0]].name)
      : undefined;
  if (buffer) {
    const by = along || across || jump;
    if (by) return bufferTarget(vertex.name, within(buffer.partition + by, vertex.buffers));
    return key === 'Escape' ? vertexTarget(vertex.name) : undefined;
  }
  if (along) {
    const onward = plan.edges.findIndex(
      (e) => e.from !== e.to && (along > 0 ? e.from : e.to) === vertex.name,
    );
    return onward < 0 ? from : edgeTarget(onward);
  }
  if (across) {
    const next = within(plan.vertices.indexOf(vertex) + across, plan.vertices);
    return vertexTarget(plan.vertices[next].name);
  }
  if (key === 'Enter') return vertex.buffers.length > 0 ? bufferTarget(vertex.name, 0) : from;
  return key === 'Escape' ? null : undefined;
}
