import { targetKey } from '../../state/target.js';
import { findTarget } from '../targets.js';

/** @import { Target } from '../../state/target.js' */
/** @import { Link, Plan } from './types.js' */

/**
 * Returns the keys to highlight: the focused target and what is connected to it, or null if nothing is
 * in focus. A key of the form "tasks:A" means all the tasks of vertex A.
 * @param {Plan} plan
 * @param {Map<number, Link[]>} links
 * @param {Target | null} focus
 */
export function counterparts(plan, links, focus) {
  const found = findTarget(plan, focus);
  if (!focus || !found) return null;
  const highlighted = new Set([targetKey(focus)]);
  /** @param {string} vertex */
  const highlightVertex = (vertex) => highlighted.add(`vertex:${vertex}`).add(`tasks:${vertex}`);

  if ('members' in found) found.members.forEach(highlightVertex);
  else if (focus.kind === 'vertex') highlightVertex(focus.vertex);
  else if (focus.kind === 'task') highlighted.add(`vertex:${focus.vertex}`);

  plan.edges.forEach((e, edge) => {
    if (!touches(focus, e, edge)) return;
    highlighted.add(`edge:${edge}`).add(`vertex:${e.from}`).add(`vertex:${e.to}`);
    if (e.group) highlighted.add(`group:${e.group}`);
    if (focus.kind !== 'task') {
      highlightVertex(e.from);
      highlightVertex(e.to);
      return;
    }
    // Without the edge's links, any task at the other end may be connected.
    if (!links.has(edge)) highlightVertex(focus.vertex === e.from ? e.to : e.from);
    for (const link of links.get(edge) ?? []) {
      if (!carries(focus, e, link)) continue;
      highlighted.add(targetKey({ kind: 'task', vertex: e.from, task: link[0] }));
      highlighted.add(targetKey({ kind: 'task', vertex: e.to, task: link[2] }));
    }
  });
  return highlighted;
}

/** @type {(target: Target, edge: Plan['edges'][number], index: number) => boolean} */
function touches(target, edge, index) {
  if (target.kind === 'edge') return target.edge === index;
  if (target.kind === 'group') return target.group === edge.group;
  return target.vertex === edge.from || target.vertex === edge.to;
}

/**
 * Whether a link of an edge starts or ends at a task.
 * @type {(task: {vertex: string, task: number}, edge: {from: string, to: string}, link: Link) => boolean}
 */
export const carries = ({ vertex, task }, edge, link) =>
  (vertex === edge.from && task === link[0]) || (vertex === edge.to && task === link[2]);
