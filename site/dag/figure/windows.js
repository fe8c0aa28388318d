/** @import { Link, Plan, Window, WindowLinks } from './types.js' */
/** @import { Page } from './pages.js' */
/** @import { Target } from '../../state/target.js' */
import { pageFor } from './pages.js';

/** The most tasks that a vertex shows one by one. */
export const MAX_STACK = 12;
const MAX_WIRES = 48;
const MAX_MATRIX_SIDE = 64;
// Few tasks can have very many links, as when partitions are merged, so links have bounds too.
const MAX_MATRIX_LINKS = 8192;
const MAX_PAGE_LINKS = 16384;
/** A task with no more links than this on a band has them all fetched. */
const FEW_LINKS = 64;

/** @typedef {'wires' | 'matrix' | 'bands' | 'unknown'} Detail */

/**
 * The level of detail of each edge of a page, by the edge's index in the plan.
 * @param {Plan} plan
 * @param {Page} page
 */
export function detailsOf(plan, page) {
  /** @type {Map<number, Detail>} */
  const details = new Map();
  let spare = MAX_PAGE_LINKS;
  for (const { edge, from, to } of page.edges) {
    const links = Number(plan.edges[edge].connections);
    const ends = [plan.vertices[from].parallelism, plan.vertices[to].parallelism];
    const side = Math.max(...ends);
    if (Math.min(links, ...ends) < 0) {
      details.set(edge, 'unknown');
    } else if (side <= MAX_STACK && links <= MAX_WIRES) {
      details.set(edge, 'wires');
    } else if (side <= MAX_MATRIX_SIDE && links > 0 && links <= Math.min(MAX_MATRIX_LINKS, spare)) {
      details.set(edge, 'matrix');
      spare -= links;
    } else {
      details.set(edge, 'bands');
    }
  }
  return details;
}

/**
 * The windows of links that the figure needs from the engine.
 * @param {Plan} plan
 * @param {Target | null} [selection]
 * @returns {Window[]}
 */
export function wantedWindows(plan, selection) {
  return [...detailsOf(plan, pageFor(plan, selection))].flatMap(([edge, detail]) => {
    if (detail === 'wires' || detail === 'matrix') return [{ edge }];
    return detail === 'bands' && selection?.kind === 'task' ? taskWindows(plan, edge, selection) : [];
  });
}

/**
 * A task's links on a band: all if they are few, and otherwise those to the tasks that are drawn.
 * @param {Plan} plan
 * @param {number} edge
 * @param {{vertex: string, task: number}} selection
 * @returns {Window[]}
 */
function taskWindows(plan, edge, { vertex, task }) {
  const { from, to, connections } = plan.edges[edge];
  if (vertex !== from && vertex !== to) return [];
  const [near, far] = [vertex, vertex === from ? to : from].map(
    (name) => plan.vertices.find((v) => v.name === name)?.parallelism ?? 0,
  );
  const [own, other] = vertex === from ? ['sources', 'destinations'] : ['destinations', 'sources'];
  const window = { edge, [own]: { first: task, count: 1 } };
  const each = Number(connections) / near;
  if (task >= near || each === 0 || each / far > FEW_LINKS) return [];
  if (each <= FEW_LINKS || far <= MAX_STACK) return [window];
  return [
    { ...window, [other]: { first: 0, count: 2 } },
    { ...window, [other]: { first: far - 1, count: 1 } },
  ];
}

/** @param {Window} window */
const isPartial = ({ sources, destinations }) => Boolean(sources ?? destinations);

/**
 * The links that were fetched for a task on each band.
 * @param {Plan} plan
 * @param {WindowLinks[]} windows
 */
export function routesByEdge(plan, windows) {
  /** @type {Map<number, Link[]>} */
  const routes = new Map();
  for (const { window, links } of windows) {
    if (isPartial(window) && plan.edges[window.edge]?.connections > 0) {
      routes.set(window.edge, [...(routes.get(window.edge) ?? []), ...links]);
    }
  }
  return routes;
}

/**
 * The links of each edge. Those of an edge that the plan says has none are left over from an
 * earlier plan, and might give away the answer to an exercise.
 * @param {Plan} plan
 * @param {WindowLinks[]} windows
 * @returns {Map<number, Link[]>}
 */
export function linksByEdge(plan, windows) {
  return new Map(
    windows
      .filter(({ window }) => plan.edges[window.edge]?.connections > 0 && !isPartial(window))
      .map(({ window, links }) => [window.edge, links]),
  );
}
