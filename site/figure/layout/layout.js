/** @import { Plan } from '../types.js' */
/** @import { Sheet } from '../sheets.js' */
/** @import { Axes, Box, Point } from './axes.js' */
/** @import { Slot } from './layers.js' */
/** @import { Text } from './measure.js' */
import { LINE } from '../text.js';
import { detailsOf } from '../windows.js';
import { axesOf } from './axes.js';
import { ENCLOSURE, enclosable, enclose } from './groups.js';
import { layersOf } from './layers.js';
import { measureEdge, measureVertex } from './measure.js';
import { spread } from './spread.js';

/**
 * @typedef {Text & Box & {align: 'start' | 'middle'}} Label
 * @typedef {ReturnType<typeof layOut>} Layout
 * @typedef {Layout['vertices'][number]} PlacedVertex
 * @typedef {Layout['edges'][number]} PlacedEdge
 */

/** In a narrower space than this, the DAG flows down. */
const NARROW = 520;
const MARGIN = 8;
/** Between a part and its label. */
const PAD = 8;
/** The room for a wing's heading. */
const HEADING = 32;
/** Between the lines of an edge's lane. */
export const LANE_PITCH = 4;

/**
 * Lays out one sheet of a plan as two wings.
 * @param {Plan} plan
 * @param {Sheet} sheet
 * @param {{width: number, steppers: boolean}} options
 */
export function layOut(plan, sheet, { width, steppers }) {
  const axes = axesOf(width < NARROW);
  const { down } = axes;
  const { layers, routes } = layersOf(sheet);
  const slots = layers.flat().filter((slot) => slot.kind === 'vertex');
  const details = detailsOf(plan, sheet);
  const groups = enclosable(plan, slots);

  /** @type {Record<number, ReturnType<typeof measureVertex>>} */
  const vertexSizes = {};
  for (const { index, prev, next } of slots) {
    const ports = Math.max(prev.length, next.length);
    const elsewhere = sheet.elsewhere.get(index) ?? 0;
    vertexSizes[index] = measureVertex(plan.vertices[index], { axes, ports, elsewhere, steppers });
  }
  /** @param {Slot} slot */
  const vertexDepth = (slot) => {
    const { box, stack, caption } = vertexSizes[slot.index];
    return Math.max(axes.along(box), stack.depth, axes.along(caption));
  };
  const depths = layers.map((layer) =>
    Math.max(0, ...layer.filter((s) => s.kind === 'vertex').map(vertexDepth)),
  );
  const leads = layers.map((_, i) => leadBefore(layers, i, down));
  const panel = down ? 104 : panelLength(width - 2 * MARGIN, depths, leads);

  /** @type {Record<number, ReturnType<typeof measureEdge>>} */
  const edgeSizes = {};
  for (const { edge, from, to } of sheet.edges) {
    const ends = [from, to].map((v) => ({
      tasks: plan.vertices[v].parallelism,
      length: vertexSizes[v].stack.length,
    }));
    const detail = details.get(edge) ?? 'bands';
    const size = measureEdge(plan.edges[edge], { axes, detail, panel: down ? panel + 16 : panel, ends });
    const layer = routes.get(edge)?.[1].layer ?? 0;
    depths[layer] = Math.max(depths[layer], panel, axes.along(size.label), axes.along(size.summary) + PAD);
    edgeSizes[edge] = size;
  }

  let length = down ? HEADING : MARGIN;
  const spans = depths.map((depth, i) => {
    length += leads[i] + depth;
    return { start: length - depth, middle: length - depth / 2, end: length };
  });
  length += MARGIN + (down && groups.length > 0 ? ENCLOSURE : 0);

  const logical = spread(
    layers,
    (slot) => {
      if (slot.kind === 'lane') return { before: 0, after: 0 };
      if (slot.kind === 'panel') {
        const size = axes.across(edgeSizes[slot.index].label);
        return down ? { before: size / 2, after: size / 2 } : { before: size + 4, after: 0 };
      }
      const half = axes.across(vertexSizes[slot.index].box) / 2;
      const opens = groups.find((g) => g.members[0] === slot);
      const closes = groups.some((g) => g.members.at(-1) === slot);
      return {
        before: half + (opens ? ENCLOSURE + (down ? 0 : LINE) : 0),
        after: half + (closes ? ENCLOSURE : 0),
      };
    },
    down ? 12 : 20,
    down ? 2 : HEADING,
  );
  const divide = logical.end + (down ? 16 : 32);
  const physical = spread(
    layers,
    (slot) => {
      if (slot.kind === 'lane') return { before: 5 * LANE_PITCH, after: 5 * LANE_PITCH };
      if (slot.kind === 'panel') {
        const { breadth, inside, summary } = edgeSizes[slot.index];
        return { before: breadth / 2, after: breadth / 2 + (inside ? 0 : PAD + axes.across(summary)) };
      }
      const { stack, caption } = vertexSizes[slot.index];
      return { before: stack.length / 2, after: stack.length / 2 + PAD + axes.across(caption) };
    },
    down ? 16 : 24,
    divide + (down ? 0 : HEADING),
  );

  const vertices = slots.map((slot) => {
    const { title, box, stack, caption } = vertexSizes[slot.index];
    const u = spans[slot.layer].middle;
    const v = physical.at(slot);
    return {
      vertex: plan.vertices[slot.index],
      slot,
      title,
      box: axes.box(u, logical.at(slot), axes.along(box), axes.across(box)),
      stack: { ...stack, u, v, box: axes.box(u, v, stack.depth, stack.length) },
      caption: beside(axes, caption, u, v + stack.length / 2 + PAD),
    };
  });
  const placed = Object.fromEntries(vertices.map((vertex) => [vertex.slot.index, vertex]));

  /** @type {(vertex: Slot, side: 'prev' | 'next', neighbour: Slot) => Point} */
  const port = (vertex, side, neighbour) => {
    const { box } = vertexSizes[vertex.index];
    const n = vertex[side].length;
    const rank = vertex[side].filter((slot) => slot.order < neighbour.order).length;
    const pitch = Math.min(16, (axes.across(box) - 8) / n);
    const u = spans[vertex.layer].middle + ((side === 'next' ? 1 : -1) * axes.along(box)) / 2;
    return [u, logical.at(vertex) + (rank - (n - 1) / 2) * pitch];
  };
  /** @type {(way: Slot[], at: (slot: Slot) => number) => Point[]} */
  const through = (way, at) =>
    way.flatMap((slot) => [
      [spans[slot.layer].start, at(slot)],
      [spans[slot.layer].end, at(slot)],
    ]);

  const edges = sheet.edges.map(({ edge: index, from, to }) => {
    const route = routes.get(index) ?? [];
    const way = route.slice(1, -1);
    const [source, destination, slot] = [route[0], route[route.length - 1], way[0]];
    const { label, summary, inside, matrix, breadth } = edgeSizes[index];
    const span = spans[slot.layer];
    const [tail, head] = [port(source, 'next', slot), port(destination, 'prev', way[way.length - 1])];
    const v = physical.at(slot);
    const room = { leave: spans[source.layer].end, arrive: spans[destination.layer].start };
    /** @type {Point[]} */
    const points = [
      tail,
      [room.leave, tail[1]],
      ...through(way, logical.at),
      [room.arrive - 8, head[1]],
      head,
    ];
    return {
      edge: plan.edges[index],
      index,
      slot,
      from: placed[from],
      to: placed[to],
      points,
      label: centred(axes, label, span.middle, logical.at(slot) - (down ? 0 : 4 + label.height / 2)),
      detail: details.get(index),
      panel: {
        ...span,
        ...room,
        v,
        breadth,
        matrix,
        box: axes.box(span.middle, v, span.end - span.start, breadth),
      },
      lanes: through(way.slice(1), physical.at),
      summary: inside
        ? centred(axes, summary, span.middle, v)
        : beside(axes, summary, span.middle, v + breadth / 2 + PAD),
    };
  });

  const size = axes.xy(length, physical.end + (down ? 2 : MARGIN));
  return {
    axes,
    width: Math.max(size.x, down ? divide + 96 : 120),
    height: size.y,
    divide,
    vertices,
    edges,
    groups: groups.map(({ group, members }) =>
      enclose(
        axes,
        group,
        members.map((slot) => placed[slot.index].box),
      ),
    ),
  };
}

/**
 * The room before a layer, in which lines change course. A wide fan needs more.
 * @param {Slot[][]} layers
 * @param {number} layer
 * @param {boolean} down
 */
function leadBefore(layers, layer, down) {
  if (layer === 0) return 0;
  const fan = Math.max(
    ...layers[layer].map((s) => s.prev.length),
    ...layers[layer - 1].map((s) => s.next.length),
  );
  if (fan > 1) return Math.min(32 + 12 * fan, 128);
  if (Math.max(layers[layer].length, layers[layer - 1].length) > 1) return 20;
  return down ? 8 : 12;
}

/**
 * Panels share out the width that the vertices leave, in steps, so that a small change moves nothing.
 * @param {number} width
 * @param {number[]} depths
 * @param {number[]} leads
 */
function panelLength(width, depths, leads) {
  const spare = [...depths, ...leads].reduce((rest, length) => rest - length, width);
  const share = spare / Math.max(1, (depths.length - 1) / 2) - PAD;
  return Math.min(224, Math.max(104, 8 * Math.floor(share / 8)));
}

/** @type {(axes: Axes, text: Text, u: number, v: number) => Label} */
const centred = (axes, text, u, v) => ({
  ...text,
  ...axes.box(u, v, axes.along(text), axes.across(text)),
  align: 'middle',
});

/**
 * A label that begins at v: under its part, or to the right of it when the flow is down.
 * @type {(axes: Axes, text: Text, u: number, v: number) => Label}
 */
const beside = (axes, text, u, v) => ({
  ...centred(axes, text, u, v + axes.across(text) / 2),
  align: axes.down ? 'start' : 'middle',
});
