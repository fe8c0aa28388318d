/** @import { Plan } from './types.js' */
/** @import { Target } from './target.js' */

// A DAG too large for one drawing is cut into sheets, so a drawing's cost has a fixed bound.
const MAX_VERTICES = 48;
const MAX_EDGES = 128;

/**
 * @typedef {object} Sheet
 * @property {number} index
 * @property {number[]} vertices Indexes in the plan, every vertex after those that it reads from.
 * @property {{edge: number, from: number, to: number}[]} edges Those with both ends on the sheet.
 * @property {Map<number, number>} elsewhere How many of a vertex's edges lead off the sheet.
 */

/** @type {WeakMap<Plan, Sheet[]>} */
const cache = new WeakMap();

/**
 * A plan's sheets. There is always one, and for most DAGs only one.
 * @param {Plan} plan
 */
export function sheetsOf(plan) {
  const sheets = cache.get(plan) ?? cut(plan);
  cache.set(plan, sheets);
  return sheets;
}

/**
 * The sheet that shows a target, or the first.
 * @param {Plan} plan
 * @param {Target | null | undefined} target
 */
export function sheetFor(plan, target) {
  const sheets = sheetsOf(plan);
  const name = anchorOf(plan, target);
  return sheets.find((s) => s.vertices.some((v) => plan.vertices[v].name === name)) ?? sheets[0];
}

/**
 * The target that brings up a sheet.
 * @param {Plan} plan
 * @param {Sheet} sheet
 * @returns {Target}
 */
export const firstOn = (plan, sheet) => ({ kind: 'vertex', vertex: plan.vertices[sheet.vertices[0]].name });

/**
 * @param {Plan} plan
 * @param {Target | null | undefined} target
 */
function anchorOf(plan, target) {
  if (target?.kind === 'edge') return plan.edges[target.edge]?.from;
  if (target?.kind === 'group') return plan.groups.find((g) => g.name === target.group)?.members[0];
  return target?.vertex;
}

/** @param {Plan} plan */
function cut(plan) {
  const indexes = new Map(plan.vertices.map((v, i) => [v.name, i]));
  /** @type {Sheet['edges'][]} */
  const incoming = plan.vertices.map(() => []);
  const degree = plan.vertices.map(() => 0);
  plan.edges.forEach((e, edge) => {
    const [from, to] = [indexes.get(e.from) ?? 0, indexes.get(e.to) ?? 0];
    incoming[to].push({ edge, from, to });
    degree[from]++;
    degree[to]++;
  });

  /** @type {(index: number) => Sheet} */
  const blank = (index) => ({ index, vertices: [], edges: [], elsewhere: new Map() });
  const sheets = [blank(0)];
  for (const vertex of producersFirst(incoming, degree)) {
    let sheet = sheets[sheets.length - 1];
    const edges = incoming[vertex].filter((e) => sheet.elsewhere.has(e.from));
    if (sheet.vertices.length === MAX_VERTICES || sheet.edges.length + edges.length > MAX_EDGES) {
      sheet = blank(sheets.length);
      sheets.push(sheet);
      edges.length = 0;
    }
    sheet.vertices.push(vertex);
    sheet.edges.push(...edges);
    sheet.elsewhere.set(vertex, degree[vertex] - edges.length);
    for (const { from } of edges) sheet.elsewhere.set(from, (sheet.elsewhere.get(from) ?? 0) - 1);
  }
  for (const sheet of sheets) sheet.edges.sort((a, b) => a.edge - b.edge);
  return sheets;
}

/**
 * A depth-first topological order from the sinks, which keeps each branch of a join together.
 * @param {Sheet['edges'][]} incoming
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
