/** @import { Link, Plan, Window, WindowLinks } from './types.js' */
/** @import { Page } from './pages.js' */
/** @import { Target } from '../../state/target.js' */
import { pageFor } from './pages.js';

/** The maximum number of tasks that a vertex shows individually. */
export const MAX_STACK = 12;
const MAX_WIRES = 48;
const MAX_MATRIX_SIDE = 64;
// A few tasks can have a huge number of links, as when partitions are merged, so links are limited too.
const MAX_MATRIX_LINKS = 8192;
const MAX_PAGE_LINKS = 16384;
/** On a band, all of a task's links are fetched if it has no more than this. */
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
 * The windows (an edge, and optionally ranges of its tasks) whose links the figure needs from the engine.
 * @param {Plan} plan
 * @param {Target | null} [selection]
 * @param {Page} [page] The part of the plan that is drawn.
 * @returns {Window[]}
 */
export function wantedWindows(plan, selection, page = pageFor(plan, selection)) {
  return [...detailsOf(plan, page)].flatMap(([edge, detail]) => {
    if (detail === 'wires' || detail === 'matrix') return [{ edge }];
    return detail === 'bands' && selection?.kind === 'task' ? taskWindows(plan, edge, selection) : [];
  });
}

/**
 * The windows for a task's links on a band: all links if they are few, or else those to the drawn tasks.
 * @type {(plan: Plan, edge: number, selection: {vertex: string, task: number}) => Window[]}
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

/**
 * A key that is equal for windows with the same links, or null for an edge whose links depend on more than
 * the plan shows, such as a script.
 * @type {(plan: Plan, window: Window) => string | null}
 */
export function linksKey(plan, { edge, sources, destinations }) {
  const { from, to, movement, connections, class: manager } = plan.edges[edge];
  if (movement === 'CUSTOM') return null;
  const counts = [from, to].map((name) => plan.vertices.find((v) => v.name === name)?.parallelism);
  return JSON.stringify([movement, manager, counts, `${connections}`, sources, destinations]);
}

/** @param {Window} window */
const isPartial = ({ sources, destinations }) => Boolean(sources ?? destinations);

/** @typedef {(plan: Plan, windows: WindowLinks[]) => Map<number, Link[]>} LinksByEdge */

/**
 * The links that were fetched for a task on each band.
 * @type {LinksByEdge}
 */
export function routesByEdge(plan, windows) {
  const routes = new Map();
  for (const { window, links } of windows) {
    if (isPartial(window) && plan.edges[window.edge]?.connections > 0) {
      routes.set(window.edge, [...(routes.get(window.edge) ?? []), ...links]);
    }
  }
  return routes;
}

/**
 * The links of each edge. If the plan shows no connections on an edge, its links are left over from an
 * earlier plan and are dropped, since they might give away the answer to an exercise.
 * @type {LinksByEdge}
 */
export function linksByEdge(plan, windows) {
  return new Map(
    windows
      .filter(({ window }) => plan.edges[window.edge]?.connections > 0 && !isPartial(window))
      .map(({ window, links }) => [window.edge, links]),
  );
}
