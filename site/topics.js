// The order in which the page lists examples/. The very first is the opening document.

const TOPICS = {
  'Edges and tasks': ['first', 'movements', 'union', 'large', 'slow-start'],
  'Mappers and reducers': ['hive-mappers', 'hive-table', 'hive-reducers', 'auto-parallelism'],
  'Other vertex managers': ['fair-shuffle', 'cartesian-product'],
};

/**
 * Sorts the examples' names into topics. Those that no topic lists come last.
 * @param {string[]} names
 */
export function byTopic(names) {
  const listed = Object.values(TOPICS).flat();
  const others = names.filter((name) => !listed.includes(name)).sort();
  return Object.entries({ ...TOPICS, More: others })
    .map(([title, names]) => ({ title, names }))
    .filter(({ names }) => names.length > 0);
}
