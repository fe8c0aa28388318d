// What is drawn beside the overview: the physical plan of an edge, a group, or a vertex and its neighbours.

import { signal } from '@preact/signals';
import { busiestVertex, subjectFor } from '../../diagram/overview/subject.js';
import { vertexTarget } from '../../state/target.js';
import { findTarget } from '../targets.js';
import { OVERVIEW_PAGE, pageFor } from './pages.js';

/** @import { Target } from '../../state/target.js' */
/** @import { Page } from './pages.js' */
/** @import { Plan } from './types.js' */

/** How many edges are drawn on each side of a vertex. The heaviest come first. */
const MAX_FAN = 6;

/** Whether the figure is an overview, which needs the links of its subject only. */
export const showsOverview = signal(false);

/**
 * The part whose physical plan is drawn. With nothing selected, it is the vertex whose edges weigh most.
 * @type {(plan: Plan, selection: Target | null) => Target}
 */
export function subjectOf(plan, selection) {
  const subject = subjectFor(selection, (target) => findTarget(plan, target));
  if (subject) return subject;
  const page = pageFor(plan, null, OVERVIEW_PAGE);
  const busiest = busiestVertex(page, (edge) => 8 ** (plan.edges[edge].weight ?? 0));
  return vertexTarget(plan.vertices[busiest].name);
}

/** @type {(plan: Plan, keep: (edge: Plan['edges'][number]) => boolean) => number[]} */
const heaviestFirst = ({ edges }, keep) =>
  edges
    .flatMap((edge, i) => (keep(edge) ? [i] : []))
    .sort((a, b) => (edges[b].weight ?? 0) - (edges[a].weight ?? 0));

/**
 * Returns a subject's surroundings as one page, and as a page for each side of a vertex.
 * @type {(plan: Plan, subject: Target) => {whole: Page, sides: Page[], omitted: number}}
 */
export function neighbourhood(plan, subject) {
  const indexes = new Map(plan.vertices.map((vertex, i) => [vertex.name, i]));
  const centre = 'vertex' in subject ? [indexes.get(subject.vertex) ?? 0] : [];
  /** @type {(edges: number[]) => Page} */
  function pageOf(edges) {
    const ends = edges
      .toSorted((a, b) => a - b)
      .map((edge) => ({
        edge,
        from: indexes.get(plan.edges[edge].from) ?? 0,
        to: indexes.get(plan.edges[edge].to) ?? 0,
      }));
    const sources = ends.map(({ from }) => from).filter((vertex) => !centre.includes(vertex));
    const vertices = [...new Set([...sources, ...centre, ...ends.map(({ to }) => to)])];
    return { index: 0, vertices, edges: ends, offPage: new Map() };
  }

  const all = edgesOnEachSide(plan, subject);
  const shown = all.map((edges) => edges.slice(0, MAX_FAN));
  const whole = pageOf(shown.flat());
  const sides = shown.filter((edges) => edges.length > 0).map(pageOf);
  return {
    whole,
    sides: sides.length > 0 ? sides : [whole],
    omitted: all.flat().length - whole.edges.length,
  };
}

/** @type {(plan: Plan, subject: Target) => number[][]} */
function edgesOnEachSide(plan, subject) {
  if (subject.kind === 'edge') return [[subject.edge]];
  if (subject.kind === 'group') return [heaviestFirst(plan, ({ group }) => group === subject.group)];
  const { vertex } = subject;
  return [heaviestFirst(plan, ({ to }) => to === vertex), heaviestFirst(plan, ({ from }) => from === vertex)];
}

/** The part of a plan whose tasks and connections are drawn. @type {(plan: Plan, selection: Target | null) => Page} */
export const drawnPage = (plan, selection) =>
  showsOverview.value && plan.vertices.length > 0
    ? neighbourhood(plan, subjectOf(plan, selection)).whole
    : pageFor(plan, selection);
