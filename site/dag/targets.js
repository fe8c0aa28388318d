// The part of a plan that a target stands for.

import { count } from '../ui/format.js';
import { outlook, tasksOf, yamlName } from './labels.js';

/** @import { Plan } from '../../build/engine.js' */
/** @import { Target } from '../state/target.js' */

/**
 * The vertex, edge or group of the plan that a target stands for. An edit may have removed it.
 * @param {Plan} plan
 * @param {Target | null | undefined} target
 */
export function findTarget(plan, target) {
  switch (target?.kind) {
    case 'vertex':
      return plan.vertices.find((v) => v.name === target.vertex);
    case 'task':
      return plan.vertices.find((v) => v.name === target.vertex && target.task < v.parallelism);
    case 'edge':
      return plan.edges[target.edge];
    case 'group':
      return plan.groups.find((g) => g.name === target.group);
    default:
      return undefined;
  }
}

/**
 * A target in words, for a screen reader.
 * @param {Plan} plan
 * @param {Target | null | undefined} target
 */
export function describeTarget(plan, target) {
  const found = findTarget(plan, target);
  if (!found) return '';
  if ('members' in found) return `Group ${found.name}, of ${found.members.join(', ')}.`;
  if ('movement' in found) {
    return `Edge from ${found.from} to ${found.to}, ${yamlName(found.movement)}: ${found.summary}.`;
  }
  if (target?.kind === 'task') {
    return `Task ${found.name}.${target.task}, one of ${count(found.parallelism)}.`;
  }
  const size = found.parallelism < 0 ? 'task count not known' : tasksOf(found);
  const notes = [size, outlook(found), found.input && `reads ${found.input.name}`].filter(Boolean);
  return `Vertex ${found.name}, ${notes.join(', ')}.`;
}
