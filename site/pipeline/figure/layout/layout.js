// Tries the layouts of a pipeline, from the most spacious, and takes the first that fits.
// If none fits in height too, it takes the shortest of those that fit in width.

/** @import { Pipeline } from '../../../../build/engine.js' */
/** @import { Box } from '../../../diagram/layout/axes.js' */
/** @import { Shape, Size, Style } from './shapes.js' */
import { axesOf } from '../../../diagram/layout/axes.js';
import { layersWithCycles, placeBranches } from './branches.js';
import { placeRows } from './rows.js';
import { logicalEdge, logicalVertex, physicalEdge, physicalVertex } from './shapes.js';

/**
 * @typedef {object} Route
 * @property {string} d
 * @property {{x: number, y: number}} port Where the edge leaves its vertex.
 * @property {{x: number, y: number, angle: number}} tip
 * @property {Box} label
 * @property {number} [leaderX] If the label is beside the edge, the x at which its leader line meets the edge.
 *
 * @typedef {{vertex: (index: number) => Shape, edge: (index: number) => Size}} Measures
 * @typedef {{from: number, boxes: Map<number, Box>, edges: Map<number, Route>}} Placement Of one of the two plans.
 * @typedef {ReturnType<typeof layOut>} Layout
 */

/** @type {[flow: 'across' | 'down' | 'rows', columns: number, beside?: boolean][]} */
const CANDIDATES = [
  ['across', 24],
  ['across', 16],
  ['down', 48, true],
  ['down', 48],
  ['down', 36],
  ['down', 24],
  ['rows', 48, true],
  ['rows', 36],
  ['rows', 28],
  ['rows', 24],
  ['rows', 22],
  ['rows', 20],
  ['rows', 18],
  ['rows', 16],
  ['rows', 14],
];

/** The space for the heading "Logical" or "Physical". */
const HEADING = 28;

/**
 * @param {Pipeline} plan
 * @param {import('./graph.js').Graph} graph
 * @param {{width: number, height?: number, live: boolean, physicalOnly?: boolean, changed?: import('../../compare.js').Changed}} options
 */
export function layOut(plan, graph, { width, height = Infinity, live, changed, physicalOnly }) {
  /** @type {('logical' | 'physical')[]} */
  const sides = physicalOnly ? ['physical'] : ['logical', 'physical'];
  const layered = layersWithCycles(graph);

  /** @param {(typeof CANDIDATES)[number]} candidate */
  function attempt([flow, columns, beside = false]) {
    /** @type {Style} */
    const style = { columns, live, beside };
    const axes = axesOf(flow !== 'across', false);
    const vertexShapes = Object.fromEntries(
      graph.vertices.map((index) => {
        const vertex = plan.vertices[index];
        const shifts = changed?.get(vertex);
        const logical = logicalVertex(vertex, style, shifts?.partitions);
        return [index, { logical, physical: physicalVertex(plan, vertex, style, shifts?.replicas) }];
      }),
    );
    const edgeShapes = Object.fromEntries(
      graph.edges.map(({ edge: index }) => {
        const edge = plan.edges[index];
        return [index, { logical: logicalEdge(edge, style), physical: physicalEdge(plan, edge, style) }];
      }),
    );
    /** @type {Measures[]} */
    const measures = sides.map((side) => ({
      vertex: (index) => vertexShapes[index][side],
      edge: (index) => edgeShapes[index][side],
    }));
    const heading = physicalOnly ? 2 : HEADING;
    const room = axes.down ? { start: heading, between: 24 } : { start: 1, between: 2 * heading };
    const { placements, ...size } =
      flow === 'rows'
        ? placeRows(graph, measures, { ...room, between: Math.min(48, Math.round(width / 24)) })
        : placeBranches(graph, layered, measures, axes, room);
    const [logical, physical = logical] = placements;
    return {
      ...size,
      axes,
      style,
      headings: (physicalOnly ? [] : placements).map(({ from }) =>
        axes.down ? { x: from, y: 10 } : { x: 1, y: from - 18 },
      ),
      vertices: graph.vertices.map((index) => ({
        vertex: plan.vertices[index],
        logical: { ...vertexShapes[index].logical, box: /** @type {Box} */ (logical.boxes.get(index)) },
        physical: { ...vertexShapes[index].physical, box: /** @type {Box} */ (physical.boxes.get(index)) },
      })),
      edges: graph.edges.map(({ edge: index }) => ({
        index,
        edge: plan.edges[index],
        logical: { ...edgeShapes[index].logical, route: /** @type {Route} */ (logical.edges.get(index)) },
        physical: { ...edgeShapes[index].physical, route: /** @type {Route} */ (physical.edges.get(index)) },
      })),
    };
  }

  let layout = attempt(CANDIDATES[0]);
  for (const candidate of CANDIDATES.slice(1)) {
    if (layout.width <= width && layout.height <= height) break;
    const next = attempt(candidate);
    if (layout.width > width || (next.width <= width && next.height < layout.height)) layout = next;
  }
  return layout;
}
