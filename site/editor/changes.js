// What each control asks of the engine's edit operation, in order.

import { child, itemsOf, pathIn } from './entries.js';
import { fold } from './outline.js';

/** @import { Entry } from './entries.js' */
/** @typedef {Omit<import('../../build/engine.js').EditRequest, 'text'>} Change */

/** @type {(entry: Entry) => Change} */
const removal = ({ path }) => ({ path, remove: true });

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
 * Sets the value under some keys, or with "" takes it out, with a mapping that it leaves empty.
 * @param {Entry} entry
 * @param {string[]} keys
 * @param {string} value
 * @returns {Change[]}
 */
export function setting(entry, [key, ...deeper], value) {
  const given = child(entry, key);
  if (deeper.length > 0) {
    const holder = given ?? { path: pathIn(entry, key), key, children: [] };
    const emptied = !value && holder.children.length === 1 && child(holder, deeper[0]);
    return emptied ? [removal(holder)] : setting(holder, deeper, value);
  }
  if (!value) return given ? [removal(given)] : [];
  // Only a custom edge may have a router.
  const router = key === 'movement' && fold(value) !== 'custom' && child(entry, 'router');
  return [{ path: given?.path ?? pathIn(entry, key), value }, ...(router ? [removal(router)] : [])];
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
  const gone = new Set([
    item,
    ...itemsOf(root, 'edges', { from: name }),
    ...itemsOf(root, 'edges', { to: name }),
    ...itemsOf(root, 'faults', { vertex: name }),
  ]);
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

/**
 * Orders removals so that none shifts the index of a later one. A list that loses all goes whole.
 * @param {Entry} entry
 * @param {Set<Entry>} gone
 * @returns {Entry[]}
 */
function lastFirst(entry, gone) {
  const { children } = entry;
  if (gone.has(entry) || (children.length > 0 && children.every((item) => gone.has(item)))) return [entry];
  return children.toReversed().flatMap((item) => lastFirst(item, gone));
}
