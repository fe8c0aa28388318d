// Builds the lists of changes that the editing controls send to the engine's edit operation.

import { lastFirst, removal, setKey, withEdges } from '../../state/yaml/changes.js';
import { child, itemsOf } from '../../state/yaml/entries.js';
import { fold } from '../../state/yaml/outline.js';

/** @import { Change } from '../../state/yaml/changes.js' */
/** @import { Entry } from '../../state/yaml/entries.js' */

/**
 * Returns the first of A to Z, A2 to Z2 and so on that no vertex or group is named.
 * @param {Entry} root
 */
export function freeName(root) {
  const named = [...itemsOf(root, 'vertices'), ...itemsOf(root, 'groups')];
  const taken = new Set(named.map((item) => child(item, 'name')?.value));
  for (let n = 0; ; n++) {
    const name = String.fromCharCode(65 + (n % 26)) + (n < 26 ? '' : Math.floor(n / 26) + 1);
    if (!taken.has(name)) return name;
  }
}

/**
 * Like setKey, but it also removes the router of an edge that is no longer custom.
 * @type {typeof setKey}
 */
export function setting(entry, keys, value) {
  const dropsRouter = keys[0] === 'movement' && value && fold(value) !== 'custom';
  const router = dropsRouter && child(entry, 'router');
  return [...setKey(entry, keys, value), ...(router ? [removal(router)] : [])];
}

/** @typedef {{vertex: string, task: number} | {node: string}} FaultTarget */
/** @typedef {'fail' | 'loseOutput' | 'lostAt' | 'slow'} FaultKind */

/**
 * Adds a fault for a task or a node, or updates the one of that kind that the text already has for it.
 * @param {Entry} root
 * @param {FaultTarget} target
 * @param {FaultKind} kind
 * @param {number | boolean} value For `fail`, it is added to the count in the text.
 * @returns {Change[]}
 */
export function addingFault(root, target, kind, value) {
  /** @type {(fault: Entry, key: string) => number} */
  const numberAt = (fault, key) => Number(child(fault, key)?.value ?? 0) || 0;
  const faults =
    'node' in target
      ? itemsOf(root, 'faults', target)
      : itemsOf(root, 'faults', { vertex: target.vertex }).filter((f) => numberAt(f, 'task') === target.task);
  // If there are several, the run uses the largest.
  const [given] = faults.filter((f) => child(f, kind)).sort((a, b) => numberAt(b, kind) - numberAt(a, kind));
  if (!given) return [{ path: '/faults', append: { ...target, [kind]: value } }];
  return setting(given, [kind], String(kind === 'fail' ? numberAt(given, kind) + Number(value) : value));
}

/**
 * Removes a vertex or an edge. A vertex's edges, group memberships and faults are removed with it. A group
 * that is left with one member is removed too, and its edges then start at that member.
 * @param {Entry} root
 * @param {Entry} item
 * @returns {Change[]}
 */
export function removing(root, item) {
  const name = child(item, 'name')?.value;
  if (name === undefined) return [removal(item)];
  const gone = new Set([...withEdges(root, item), ...itemsOf(root, 'faults', { vertex: name })]);
  /** @type {Change[]} */
  const movedEdges = [];
  for (const group of itemsOf(root, 'groups')) {
    const members = child(group, 'members')?.children ?? [];
    const member = members.find(({ value }) => value === name);
    if (!member) continue;
    const [survivor, ...more] = members.filter((other) => other !== member);
    gone.add(more.length > 0 ? member : group);
    if (more.length > 0 || !survivor?.value) continue;
    for (const edge of itemsOf(root, 'edges', { from: child(group, 'name')?.value ?? '' })) {
      movedEdges.push(...setting(edge, ['from'], survivor.value));
    }
  }
  return [...movedEdges, ...lastFirst(root, gone).map(removal)];
}
