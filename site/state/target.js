/**
 * Something that can be selected. Vertices and groups are identified by name, edges by index in the plan.
 * @typedef {{kind: 'vertex', vertex: string}
 *   | {kind: 'task', vertex: string, task: number}
 *   | {kind: 'edge', edge: number}
 *   | {kind: 'group', group: string}} Target
 */

/**
 * A string that is equal for equal targets, and empty for none.
 * @param {Target | null | undefined} target
 */
export function targetKey(target) {
  switch (target?.kind) {
    case 'vertex':
      return `vertex:${target.vertex}`;
    case 'task':
      return `task:${target.vertex}.${target.task}`;
    case 'edge':
      return `edge:${target.edge}`;
    case 'group':
      return `group:${target.group}`;
    default:
      return '';
  }
}

/** @type {(a: Target | null | undefined, b: Target | null | undefined) => boolean} */
export const sameTarget = (a, b) => targetKey(a) === targetKey(b);

/** @type {(vertex: string) => Target} */
export const vertexTarget = (vertex) => ({ kind: 'vertex', vertex });
/** @type {(edge: number) => Target} */
export const edgeTarget = (edge) => ({ kind: 'edge', edge });
/** @type {(group: string) => Target} */
export const groupTarget = (group) => ({ kind: 'group', group });
