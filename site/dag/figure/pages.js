// A DAG that is too large for one drawing is split into pages, which bounds the cost of drawing it.

import { vertexTarget } from '../../state/target.js';

/** @import { Plan } from './types.js' */
/** @import { Target } from '../../state/target.js' */

/** @typedef {{vertices: number, edges: number, cache: WeakMap<Plan, Page[]>}} PageSize */

/** @type {PageSize} */
const FULL_PAGE = { vertices: 48, edges: 128, cache: new WeakMap() };
/** @type {PageSize} */
export const OVERVIEW_PAGE = { vertices: 250, edges: 400, cache: new WeakMap() };

/**
 * @typedef {object} Page
 * @property {number} index
 * @property {number[]} vertices Indexes in the plan, in topological order.
 * @property {{edge: number, from: number, to: number}[]} edges The edges with both ends on the page.
 * @property {Map<number, number>} offPage For each vertex, how many of its edges lead to other pages.
 */

/**
 * A plan's pages. There is always one, and for most DAGs only one.
 * @param {Plan} plan
 */
export function pagesOf(plan, size = FULL_PAGE) {
  const pages = size.cache.get(plan) ?? paginate(plan, size);
  size.cache.set(plan, pages);
  return pages;
}

/**
 * The page that shows a target, or the first.
 * @param {Plan} plan
 * @param {Target | null | undefined} target
 */
export function pageFor(plan, target, size = FULL_PAGE) {
  const pages = pagesOf(plan, size);
  const name = anchorOf(plan, target);
  return pages.find((page) => page.vertices.some((v) => plan.vertices[v].name === name)) ?? pages[0];
}

/** The target to select in order to show a page. @type {(plan: Plan, page: Page) => Target} */
export const firstOn = (plan, page) => vertexTarget(plan.vertices[page.vertices[0]].name);

/** @type {(plan: Plan, target: Target | null | undefined) => string | undefined} */
function anchorOf(plan, target) {
  if (target?.kind === 'edge') return plan.edges[target.edge]?.from;
  if (target?.kind === 'group') return plan.groups.find((g) => g.name === target.group)?.members[0];
  return target?.vertex;
}

/** @type {(plan: Plan, size: PageSize) => Page[]} */
function paginate(plan, size) {
  const indexes = new Map(plan.vertices.map((v, i) => [v.name, i]));
  /** @type {Page['edges'][]} */
  const incoming = plan.vertices.map(() => []);
  const degree = plan.vertices.map(() => 0);
  plan.edges.forEach((e, edge) => {
    const [from, to] = [indexes.get(e.from) ?? 0, indexes.get(e.to) ?? 0];
    incoming[to].push({ edge, from, to });
    degree[from]++;
    degree[to]++;
  });

  /** @type {(index: number) => Page} */
  const blank = (index) => ({ index, vertices: [], edges: [], offPage: new Map() });
  const pages = [blank(0)];
  for (const vertex of producersFirst(incoming, degree)) {
    let page = pages[pages.length - 1];
    const edges = incoming[vertex].filter((e) => page.offPage.has(e.from));
    if (page.vertices.length === size.vertices || page.edges.length + edges.length > size.edges) {
      page = blank(pages.length);
      pages.push(page);
      edges.length = 0;
    }
    page.vertices.push(vertex);
    page.edges.push(...edges);
    page.offPage.set(vertex, degree[vertex] - edges.length);
    for (const { from } of edges) page.offPage.set(from, (page.offPage.get(from) ?? 0) - 1);
  }
  for (const page of pages) page.edges.sort((a, b) => a.edge - b.edge);
  return pages;
}

/**
 * A depth-first topological order from the sinks, which keeps each branch of a join together.
 * @param {Page['edges'][]} incoming
 * @param {number[]} degree
 */
function producersFirst(incoming, degree) {
  /** @type {Set<number>} */
  const order = new Set();
  const sinks = [...incoming.keys()].filter((v) => degree[v] === incoming[v].length);
  for (const sink of sinks) {
    const stack = [{ vertex: sink, next: 0 }];
    while (stack.length > 0) {
      const top = stack[stack.length - 1];
      const edge = incoming[top.vertex][top.next++];
      if (!edge) {
        order.add(top.vertex);
        stack.pop();
      } else if (!order.has(edge.from)) {
        stack.push({ vertex: edge.from, next: 0 });
      }
    }
  }
  return order;
}
