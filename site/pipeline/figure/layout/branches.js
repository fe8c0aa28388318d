// Lays out the logical and the physical plan in layers, with branches side by side, flowing across or down.

/** @import { Axes, Point } from '../../../diagram/layout/axes.js' */
/** @import { Slot } from '../../../diagram/layout/layers.js' */
/** @import { Graph } from './graph.js' */
/** @import { Measures, Placement } from './layout.js' */
import { layersOf } from '../../../diagram/layout/layers.js';
import { spread } from '../../../diagram/layout/spread.js';

const GAP = 14;
const PORT_PITCH = 22;
/** Half the width of a self-loop. */
const LOOP = 6;

/**
 * Assigns layers in a graph with cycles. A back edge is reversed. A self-loop is redirected to a dummy
 * vertex, which gives the loop a label slot and takes no space itself.
 * @param {Graph} graph
 */
export function layersWithCycles({ vertices, edges }) {
  /** @param {number} edge */
  const dummy = (edge) => -1 - edge;
  const forward = edges.map(({ edge, from, to }) => {
    if (from === to) return { edge, from, to: dummy(edge) };
    return vertices.indexOf(from) < vertices.indexOf(to) ? { edge, from, to } : { edge, from: to, to: from };
  });
  const dummies = forward.map(({ to }) => to).filter((to) => to < 0);
  const { layers, routes } = layersOf({ vertices: [...vertices, ...dummies], edges: forward });
  for (const { edge, to } of forward) {
    const end = to < 0 && routes.get(edge)?.pop();
    if (end) end.kind = 'lane';
  }
  return { layers, routes };
}

/**
 * @param {Graph} graph
 * @param {ReturnType<typeof layersWithCycles>} layered
 * @param {Measures[]} measures Those of the logical plan, then of the physical plan.
 * @param {Axes} axes
 * @param {{start: number, between: number}} room Before the first layer, and between the two plans.
 */
export function placeBranches(graph, { layers, routes }, measures, axes, room) {
  let edge = axes.down ? 1 : room.between / 2;
  const spreads = measures.map((measure) => {
    const from = edge;
    const { at, end } = spread(layers, (slot) => reachOf(slot, measure, axes), GAP, from);
    edge = end + room.between;
    return { at, from, end };
  });

  // The further an edge moves sideways, the larger the gap before its layer.
  let end = room.start;
  const bands = layers.map((layer, i) => {
    const offsets = layer.flatMap((slot) =>
      slot.prev.flatMap((before) => spreads.map(({ at }) => Math.abs(at(slot) - at(before)))),
    );
    const lead = i % 2 === 0 ? 20 : 14;
    const start = offsets.length > 0 ? end + lead + Math.min(24, Math.max(...offsets) / 4) : end;
    end = start + Math.max(0, ...layer.flatMap((slot) => measures.map((m) => lengthOf(slot, m, axes))));
    return { start, end, middle: (start + end) / 2 };
  });

  const placements = measures.map((measure, w) => {
    const { at, from } = spreads[w];
    /** @type {Placement} */
    const placement = { from, boxes: new Map(), edges: new Map() };
    for (const slot of layers.flat().filter(({ kind }) => kind === 'vertex')) {
      const shape = measure.vertex(slot.index);
      const u = bands[slot.layer].middle + (axes.down ? (shape.above - shape.below) / 2 : 0);
      placement.boxes.set(slot.index, axes.box(u, at(slot), axes.along(shape), axes.across(shape)));
    }

    /**
     * Where an edge meets a vertex, and where it is clear of the vertex's layer.
     * @type {(vertex: Slot, neighbour: Slot, shift?: number) => Point[]}
     */
    const port = (vertex, neighbour, shift = 0) => {
      const leaving = neighbour.layer > vertex.layer;
      const shape = measure.vertex(vertex.index);
      const all = (leaving ? vertex.next : vertex.prev).toSorted((a, b) => at(a) - at(b));
      const pitch = Math.min(PORT_PITCH * (axes.down ? 1.6 : 1), axes.across(shape) / all.length);
      const v = at(vertex) + (all.indexOf(neighbour) - (all.length - 1) / 2) * pitch + shift;
      const { start, end, middle } = bands[vertex.layer];
      const centre = middle + (axes.down ? (shape.above - shape.below) / 2 : 0);
      return [
        [centre + ((leaving ? 1 : -1) * axes.along(shape)) / 2, v],
        [leaving ? end : start - 8, v],
      ];
    };

    for (const { edge, from, to } of graph.edges) {
      const route = routes.get(edge) ?? [];
      const [first, panel] = route;
      const size = measure.edge(edge);
      const { start, middle } = bands[panel.layer];
      /** @type {(side: number) => Point[]} */
      const halfLoop = (side) => [
        ...port(first, panel, side * LOOP),
        [start + 2, at(panel) + side * LOOP],
        [middle, at(panel) + side * LOOP],
      ];
      /** @type {(slot: Slot) => Point[]} */
      const through = (slot) => [bands[slot.layer].start, bands[slot.layer].end].map((u) => [u, at(slot)]);
      const points =
        from === to
          ? [...halfLoop(1), ...halfLoop(-1).reverse()]
          : [
              ...port(first, panel),
              ...route.slice(1, -1).flatMap(through),
              ...port(route[route.length - 1], route[route.length - 2]).reverse(),
            ];
      const back = first.index === to;
      if (back && from !== to) points.reverse();
      placement.edges.set(edge, {
        d: axes.curve(points),
        port: axes.xy(...points[0]),
        tip: { ...axes.xy(...points[points.length - 1]), angle: (axes.down ? 90 : 0) + (back ? 180 : 0) },
        label: axes.box(middle, at(panel), axes.along(size), axes.across(size)),
      });
    }
    return placement;
  });
  const { x: width, y: height } = axes.xy(end + 2, edge - room.between + 2);
  return { placements, width, height };
}

/** @type {(slot: Slot, measure: Measures, axes: Axes) => {before: number, after: number}} */
function reachOf({ kind, index }, measure, axes) {
  if (kind === 'lane') return { before: 2, after: 2 };
  const shape = kind === 'vertex' ? measure.vertex(index) : { ...measure.edge(index), above: 0, below: 0 };
  const half = Math.max(LOOP, axes.across(shape) / 2);
  return axes.down
    ? { before: half, after: half }
    : { before: half + shape.above, after: half + shape.below };
}

/** @type {(slot: Slot, measure: Measures, axes: Axes) => number} */
function lengthOf({ kind, index }, measure, axes) {
  if (kind === 'lane') return 0;
  if (kind === 'panel') return axes.along(measure.edge(index));
  const shape = measure.vertex(index);
  return axes.along(shape) + (axes.down ? shape.above + shape.below : 0);
}
