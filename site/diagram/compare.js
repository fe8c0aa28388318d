// How a plan differs from an earlier one. Vertices are matched by name, and edges by their ends.

/** The values that differ, each as "40 → 20". @typedef {Record<string, string | undefined>} ChangedValues */

/**
 * A count that is unknown or hidden on either side is not reported as a change.
 * @type {(was: Record<string, string>, now: Record<string, string>) => ChangedValues}
 */
const changedValues = (was, now) =>
  Object.fromEntries(
    Object.keys(now)
      .filter((key) => was[key] !== now[key] && !(was[key] + now[key]).includes('?'))
      .map((key) => [key, `${was[key]} → ${now[key]}`]),
  );

/** @typedef {{name: string} | {from: string, to: string}} Part */

/** @param {Part} part */
const keyOf = (part) => JSON.stringify('from' in part ? [part.from, part.to] : [part.name]);

/**
 * @template {{vertices: Part[], edges: Part[]}} P
 * @param {(part: P | P['vertices' | 'edges'][number]) => Record<string, string>} read
 * @param {P | null} before
 * @param {P} plan
 */
export function compareBy(read, before, plan) {
  const unmatched = new Map(before ? [...before.vertices, ...before.edges].map((p) => [keyOf(p), p]) : []);
  /** @type {Map<P | Part, ChangedValues>} */
  const changed = new Map();
  /** @type {Part[]} */
  const added = [];
  if (before) {
    changed.set(plan, changedValues(read(before), read(plan)));
    for (const part of [...plan.vertices, ...plan.edges]) {
      const was = unmatched.get(keyOf(part));
      if (was) changed.set(part, changedValues(read(was), read(part)));
      else added.push(part);
      unmatched.delete(keyOf(part));
    }
  }
  return { changed, added, removed: [...unmatched.values()] };
}
