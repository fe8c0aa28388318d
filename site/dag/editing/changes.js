// What each control asks of the engine's edit operation, in order.

import { lastFirst, removal, setKey, withEdges } from '../../state/yaml/changes.js';
import { child, itemsOf } from '../../state/yaml/entries.js';
import { fold } from '../../state/yaml/outline.js';

/** @import { Change } from '../../state/yaml/changes.js' */
/** @import { Entry } from '../../state/yaml/entries.js' */

/**
 * The first of A to Z, A2 to Z2 and so on that names no vertex or group.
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

/** @typedef {{vertex: string, task: number} | {node: string}} Victim */

/**
 * Gives a task or a node a fault. If the text has one of that kind for it, that one changes.
 * @param {Entry} root
 * @param {Victim} victim
 * @param {'fail' | 'loseOutput' | 'lostAt' | 'slow'} kind
 * @param {number | boolean} value Failures are added to those in the text.
 * @returns {Change[]}
 */
export function striking(root, victim, kind, value) {
  /** @type {(fault: Entry, key: string) => number} */
  const numberAt = (fault, key) => Number(child(fault, key)?.value ?? 0) || 0;
  const faults =
    'node' in victim
      ? itemsOf(root, 'faults', victim)
      : itemsOf(root, 'faults', { vertex: victim.vertex }).filter((f) => numberAt(f, 'task') === victim.task);
  // Of several, the run goes by the greatest.
  const [given] = faults.filter((f) => child(f, kind)).sort((a, b) => numberAt(b, kind) - numberAt(a, kind));
  if (!given) return [{ path: '/faults', append: { ...victim, [kind]: value } }];
  return setting(given, [kind], String(kind === 'fail' ? numberAt(given, kind) + Number(value) : value));
}

/**
 * Removes a vertex or an edge. A vertex takes its edges, memberships and faults along, and a group
 * that is left with one member hands its edges to that member.
 * @param {Entry} root
 * @param {Entry} item
 * @returns {Change[]}
 */
export function removing(root, item) {
  const name = child(item, 'name')?.value;
  if (name === undefined) return [removal(item)];
  const gone = new Set([...withEdges(root, item), ...itemsOf(root, 'faults', { vertex: name })]);
  /** @type {Change[]} */
  const handovers = [];
  for (const group of itemsOf(root, 'groups')) {
    const members = child(group, 'members')?.children ?? [];
    const member = members.find(({ value }) => value === name);
    if (!member) continue;
    const [heir, ...more] = members.filter((other) => other !== member);
    gone.add(more.length > 0 ? member : group);
    if (more.length > 0 || !heir?.value) continue;
    for (const edge of itemsOf(root, 'edges', { from: child(group, 'name')?.value ?? '' })) {
      handovers.push(...setting(edge, ['from'], heir.value));
    }
  }
  return [...handovers, ...lastFirst(root, gone).map(removal)];
}
