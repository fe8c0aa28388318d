// Lays out the overview of a large graph: a line of text for each vertex, and an arrow for each edge.

import { axesOf } from '../layout/axes.js';
import { vertexLayersOf } from '../layout/layers.js';
import { spread } from '../layout/spread.js';

/** @import { Point } from '../layout/axes.js' */
/** @import { Graph, Layers, Slot } from '../layout/layers.js' */

/** @typedef {ReturnType<typeof layOutOverview>} OverviewLayout */

const MARGIN = 7;
/** How much broader than its fullest layer the overview may get, to straighten its edges. */
const SLACK = 16;
/** The height of a box and the gap between two layers: the usual ones, and the least. */
const [ROOMY, TIGHT] = [
  { box: 22, gap: 16 },
  { box: 18, gap: 8 },
];
const MAX_GAP = 36;
/** The distance between two slots of a layer. */
const SPACING = 8;

/**
 * Spreads layers that flow down over a height. If even tight ones would not fit, they pan at the usual size.
 * @param {number} layers
 * @param {number} height
 */
function layerSpacing(layers, height) {
  /** @param {number} box */
  const gapWith = (box) => Math.floor((height - 2 * MARGIN - layers * box) / Math.max(1, layers - 1));
  if (gapWith(TIGHT.box) < TIGHT.gap) return ROOMY;
  const box = [ROOMY.box, 20].find((box) => gapWith(box) >= 12) ?? TIGHT.box;
  return { box, gap: Math.min(MAX_GAP, gapWith(box)) };
}

/**
 * Assigns layers. An edge that closes a cycle is laid out backwards, and a self-loop not at all.
 * @param {Graph} graph Its vertices are in the order of the flow.
 */
export function overviewLayers({ vertices, edges }) {
  const position = new Map(vertices.map((vertex, i) => [vertex, i]));
  const forward = edges
    .filter(({ from, to }) => from !== to)
    .map((e) =>
      Number(position.get(e.from)) < Number(position.get(e.to)) ? e : { ...e, from: e.to, to: e.from },
    );
  return vertexLayersOf({ vertices, edges: forward });
}

/**
 * @param {Graph} graph
 * @param {Layers} layered
 * @param {Record<number, number>} widths Of each vertex's box, by its index in the plan.
 * @param {{down: boolean, height: number}} flow When it is down, the layers spread out over the height.
 */
export function layOutOverview(graph, { layers, routes }, widths, { down, height }) {
  const axes = axesOf(down, true);
  const { box: boxHeight, gap } = down
    ? layerSpacing(layers.length, height)
    : { box: ROOMY.box, gap: MAX_GAP };
  /** @param {Slot} slot */
  const sizeOf = (slot) =>
    slot.kind === 'vertex' ? { width: widths[slot.index], height: boxHeight } : { width: 0, height: 0 };
  /** @param {Slot} slot */
  const reachOf = (slot) => {
    const half = Math.max(1, axes.across(sizeOf(slot)) / 2);
    return { before: half, after: half };
  };
  const spreading = spread(layers, reachOf, SPACING, MARGIN, down ? SLACK : 4 * SLACK);
  const breadth = spreading.end;
  const at = straighten({ layers, routes }, spreading, reachOf);

  const depths = layers.map((layer) => Math.max(0, ...layer.map((slot) => axes.along(sizeOf(slot)))));
  let length = MARGIN - gap;
  const spans = depths.map((depth) => {
    length += gap + depth;
    return { start: length - depth, middle: length - depth / 2, end: length };
  });

  /**
   * Where an edge meets a box: as near to its next slot as the other edges there allow.
   * @type {(vertex: Slot, side: 'prev' | 'next', neighbour: Slot) => Point}
   */
  function port(vertex, side, neighbour) {
    const neighbours = vertex[side].toSorted((a, b) => a.order - b.order);
    const room = axes.across(sizeOf(vertex)) - (down ? 20 : 6);
    const pitch = Math.min(12, room / Math.max(1, neighbours.length - 1));
    const rank = neighbours.indexOf(neighbour);
    const first = at(vertex) - room / 2 + rank * pitch;
    const last = at(vertex) + room / 2 - (neighbours.length - 1 - rank) * pitch;
    const wanted = neighbour.kind === 'lane' ? at(neighbour) : meetingLine(vertex, neighbour);
    const v = down ? Math.max(first, Math.min(last, wanted)) : (first + last) / 2;
    return [spans[vertex.layer].middle + ((side === 'next' ? 1 : -1) * axes.along(sizeOf(vertex))) / 2, v];
  }

  /** The middle of the overlap of two boxes, or of the gap between them. @type {(a: Slot, b: Slot) => number} */
  function meetingLine(a, b) {
    const starts = [a, b].map((slot) => at(slot) - reachOf(slot).before);
    const ends = [a, b].map((slot) => at(slot) + reachOf(slot).after);
    return (Math.max(...starts) + Math.min(...ends)) / 2;
  }

  const vertices = layers
    .flat()
    .filter((slot) => slot.kind === 'vertex')
    .map((slot) => {
      const size = sizeOf(slot);
      const box = axes.box(spans[slot.layer].middle, at(slot), axes.along(size), axes.across(size));
      return { index: slot.index, slot, box };
    });

  /** @param {Slot[]} route */
  function pointsOf(route) {
    const [source, destination] = [route[0], route[route.length - 1]];
    const tail = port(source, 'next', route[1]);
    const head = port(destination, 'prev', route[route.length - 2]);
    /** @type {Point[]} */
    const lanes = route.slice(1, -1).flatMap((slot) => [
      [spans[slot.layer].start, at(slot)],
      [spans[slot.layer].end, at(slot)],
    ]);
    /** @type {Point[]} */
    const points = [
      tail,
      [spans[source.layer].end, tail[1]],
      ...lanes,
      [spans[destination.layer].start, head[1]],
      head,
    ];
    return points.filter(([u], i) => i === 0 || u > points[i - 1][0]);
  }

  const edges = graph.edges.flatMap(({ edge, from }) => {
    const route = routes.get(edge);
    if (!route) return [];
    const points = pointsOf(route);
    const slot = { layer: route[0].layer, order: points[0][1] };
    return [{ index: edge, slot, points: route[0].index === from ? points : points.reverse() }];
  });
  const size = axes.xy(length + MARGIN, breadth + MARGIN);
  return { axes, width: size.x, height: size.y, vertices, edges };
}

/**
 * Puts the lanes of each long edge in as few straight lines as their neighbours allow.
 * @param {Layers} layered
 * @param {ReturnType<typeof spread>} spreading
 * @param {(slot: Slot) => import('../layout/spread.js').Reach} reachOf
 */
function straighten({ layers, routes }, spreading, reachOf) {
  /** @type {Map<Slot, number>} */
  const moved = new Map();
  /** @param {Slot} slot */
  const at = (slot) => moved.get(slot) ?? spreading.at(slot);
  /** @param {Slot} lane */
  function rangeOf({ layer, order }) {
    const [before, after] = [layers[layer][order - 1], layers[layer][order + 1]];
    return {
      min: before ? at(before) + reachOf(before).after + SPACING : MARGIN,
      max: after ? at(after) - reachOf(after).before - SPACING : spreading.end,
    };
  }
  for (const route of routes.values()) {
    const lanes = route.slice(1, -1);
    for (let first = 0, next = 0; first < lanes.length; first = next) {
      let { min, max } = rangeOf(lanes[first]);
      for (next = first + 1; next < lanes.length; next++) {
        const range = rangeOf(lanes[next]);
        if (range.min > max || range.max < min) break;
        [min, max] = [Math.max(min, range.min), Math.min(max, range.max)];
      }
      const line = Math.max(min, Math.min(max, at(lanes[first])));
      for (const lane of lanes.slice(first, next)) moved.set(lane, line);
    }
  }
  return at;
}
