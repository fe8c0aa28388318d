// Looks up and describes the part of a plan that a target refers to.

import { count } from '../ui/format.js';
import { forecastText, observedOf, tasksOf, yamlName } from './labels.js';

/** @import { Plan } from '../../build/engine.js' */
/** @import { Target } from '../state/target.js' */

/**
 * Returns the vertex, edge or group that a target refers to, or undefined if an edit has removed it.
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
  }
}

/**
 * Describes a target for a screen reader.
 * @param {Plan} plan
 * @param {Target | null | undefined} target
 */
export function describeTarget(plan, target) {
  const found = findTarget(plan, target);
  if (!found) return '';
  if ('members' in found) return `Group ${found.name}, of ${found.members.join(', ')}.`;
  if ('movement' in found)
    return `Edge from ${found.from} to ${found.to}, ${yamlName(found.movement)}: ${found.summary}.`;
  if (target?.kind === 'task')
    return `Task ${found.name}.${target.task}, one of ${count(found.parallelism)}.`;
  const size = found.parallelism < 0 ? 'task count not known' : tasksOf(found);
  const notes = [
    size,
    observedOf(found),
    forecastText(found),
    found.input && `reads ${found.input.name}`,
  ].filter(Boolean);
  return `Vertex ${found.name}, ${notes.join(', ')}.`;
}
