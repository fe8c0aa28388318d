/** @import { Plan } from './types.js' */

/**
 * A fake plan for unit tests, with only the fields that the figure reads. An edge has one
 * connection for each pair of tasks unless it gives a number.
 * @param {Record<string, number>} vertices Task counts by name.
 * @param {[from: string, to: string, connections?: number][]} edges
 * @param {Record<string, string[]>} [groups] Members by name.
 */
export function fakePlan(vertices, edges, groups = {}) {
  const plan = {
    vertices: Object.entries(vertices).map(([name, parallelism], i) => ({
      name,
      parallelism,
      why:
        parallelism < 0 ? [] : [{ rule: 'declared', values: [{ name: 'parallelism', value: parallelism }] }],
      dynamic: parallelism < 0 || name.startsWith('Reducer'),
      forecast: name.startsWith('Reducer') ? { parallelism: 2 } : undefined,
      path: `/vertices/${i}`,
    })),
    groups: Object.entries(groups).map(([name, members], i) => ({ name, members, path: `/groups/${i}` })),
    edges: edges.map(([from, to, connections = vertices[from] * vertices[to]], i) => ({
      from,
      to,
      connections,
      group: Object.keys(groups).find((name) => groups[name].includes(from)),
      movement: 'SCATTER_GATHER',
      durability: 'PERSISTED',
      scheduling: 'SEQUENTIAL',
      outputs: { min: vertices[to], max: vertices[to] },
      inputs: { min: vertices[from], max: vertices[from] },
      summary: `${vertices[from]} × ${vertices[to]} = ${connections} connections`,
      path: `/edges/${i}`,
    })),
  };
  return /** @type {Plan} */ (/** @type {unknown} */ (plan));
}

/**
 * A seeded random DAG, with awkward names and task counts.
 * @param {number} seed
 * @param {number} size
 */
export function randomPlan(seed, size) {
  let state = seed;
  /** @param {number} n */
  const below = (n) => {
    state = (state * 48271) % 2147483647;
    return state % n;
  };
  const stems = ['V', 'Reducer ', '注文データの読み込み', 'a_long_name_'.repeat(6), '<b>'];
  const counts = [-1, 0, 1, 2, 3, 7, 12, 13, 64, 65, 10_000, 2 ** 31 - 1];
  const names = Array.from({ length: size }, (_, i) => stems[below(stems.length)] + i);
  /** @type {[string, string][]} */
  const edges = names.flatMap((to, i) => {
    const sources = new Set(Array.from({ length: i > 0 ? below(4) : 0 }, () => names[below(i)]));
    return [...sources].map((from) => /** @type {[string, string]} */ ([from, to]));
  });
  const vertices = Object.fromEntries(names.map((name) => [name, counts[below(counts.length)]]));
  return fakePlan(vertices, edges, size > 2 ? { union: [names[0], names[1]] } : {});
}
