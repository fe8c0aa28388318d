/** @import { Plan, Vertex } from '../types.js' */
/** @import { Page } from '../pages.js' */
/** @import { Axes, Box, Point } from '../../../diagram/layout/axes.js' */
/** @import { Layers, Slot } from '../../../diagram/layout/layers.js' */
/** @import { Sizes, Text } from './measure.js' */

import { axesOf } from '../../../diagram/layout/axes.js';
import { layersOf } from '../../../diagram/layout/layers.js';
import { CHAR, widthOf } from '../../../diagram/text.js';
import { detailsOf } from '../windows.js';
import { enclosable, enclose } from './groups.js';
import { measureEdge, measureVertex, PAD } from './measure.js';
import { MIN_PANEL, panelLength, panelRoom, placeAcross, placeAlong } from './placement.js';
import { singleFile } from './single-file.js';

/**
 * @typedef {Text & Box & {align: 'start' | 'middle'}} Label
 * @typedef {ReturnType<typeof layOut>} Layout
 * @typedef {Layout['vertices'][number]} PlacedVertex
 * @typedef {Layout['edges'][number]} PlacedEdge
 */

/**
 * The grid that parts are put on.
 * @typedef {ReturnType<typeof placeAlong> & ReturnType<typeof placeAcross> & {axes: Axes, sizes: Sizes}} Grid
 */

/** In a narrower space than this, the DAG flows down. */
const NARROW = 520;
/** Up to this many vertices, a DAG that is too long for its space flows down rather than pans. */
const MAX_TURNED = 12;
const PORT_PITCH = 16;
/** White space is given up before a panel gets shorter than this. */
const AIRY_PANEL = 100;

/**
 * Lays out one page of a plan as two wings.
 * @param {Plan} plan
 * @param {Page} page
 * @param {{width: number, steppers: boolean, changed?: import('../../compare.js').Changed}} options
 */
export function layOut(plan, page, { width, steppers, changed }) {
  // Tasks read "A.0" if every name is short, and otherwise "0" over their vertex's name.
  const named = widthOf(page.vertices.map((v) => plan.vertices[v].name)) <= Math.ceil(5 * CHAR);
  /** @type {(axes: Axes, woven: Layers, vertexAt: (index: number) => Vertex, room?: number) => Sizes['vertices']} */
  const measureVertices = (axes, { layers }, vertexAt, room = Infinity) =>
    Object.fromEntries(
      layers
        .flat()
        .filter((slot) => slot.kind === 'vertex')
        .map(({ index, prev, next }) => {
          const vertex = vertexAt(index);
          const context = {
            axes,
            steppers,
            named,
            room,
            shift: changed?.get(vertex)?.tasks,
            ports: Math.max(prev.length, next.length),
            elsewhere: page.elsewhere.get(index) ?? 0,
          };
          return [index, measureVertex(vertex, context)];
        }),
    );
  // Counts have no say in the direction, or a stepper could turn the drawing.
  const { axes, woven } = arrange(page, width, (axes, woven) =>
    measureVertices(axes, woven, (index) => ({
      ...plan.vertices[index],
      parallelism: 0,
      dynamic: false,
      forecast: undefined,
    })),
  );
  const slots = woven.layers.flat().filter((slot) => slot.kind === 'vertex');
  const details = detailsOf(plan, page);
  const groups = enclosable(plan, slots);

  /** @type {(room: number) => Grid} */
  const gridFor = (room) => {
    /** @type {Sizes} */
    const sizes = {
      vertices: measureVertices(axes, woven, (index) => plan.vertices[index], room),
      edges: {},
    };
    const panel = panelLength(axes, woven.layers, sizes.vertices, width);
    for (const { edge, from, to } of page.edges) {
      const ends = [from, to].map((v) => ({
        tasks: plan.vertices[v].parallelism,
        length: sizes.vertices[v].stack.length,
      }));
      sizes.edges[edge] = measureEdge(plan.edges[edge], {
        axes,
        detail: details.get(edge) ?? 'bands',
        panel,
        ends,
        shift: changed?.get(plan.edges[edge])?.connections,
      });
    }
    return {
      axes,
      sizes,
      ...placeAlong(axes, woven.layers, sizes),
      ...placeAcross(axes, woven, sizes, groups),
    };
  };
  let grid = gridFor(Infinity);
  if (axes.down && grid.breadth > width) {
    // The longest stacks give up what the drawing is too broad by.
    const longest = Math.max(...Object.values(grid.sizes.vertices).map(({ stack }) => stack.length));
    grid = gridFor(longest - (grid.breadth - width));
  }
  const vertices = slots.map((slot) => ({ vertex: plan.vertices[slot.index], ...placeVertex(grid, slot) }));
  const placed = Object.fromEntries(vertices.map((vertex) => [vertex.slot.index, vertex]));
  const size = axes.xy(grid.length, grid.breadth);
  return {
    axes,
    width: size.x,
    height: size.y,
    wings: [grid.logical, grid.physical].map(({ start, end }) => ({ start, end })),
    vertices,
    edges: page.edges.map(({ edge, from, to }) => ({
      edge: plan.edges[edge],
      index: edge,
      detail: details.get(edge),
      from: placed[from],
      to: placed[to],
      ...placeEdge(grid, woven.routes.get(edge) ?? []),
    })),
    groups: groups.map(({ group, members }) =>
      enclose(
        group,
        members.map((slot) => placed[slot.index].box),
      ),
    ),
  };
}

/** @type {{shape: string, woven: Layers} | undefined} */
let last;

/**
 * Most edits leave the DAG's shape, and so its layers, as they were.
 * @param {Page} page
 */
function weaveOnce({ vertices, edges }) {
  const shape = JSON.stringify([vertices, edges]);
  if (last?.shape !== shape) last = { shape, woven: layersOf({ vertices, edges }) };
  return last.woven;
}

/**
 * Picks the first arrangement that fits: to the right with white space, to the right without, or down.
 * @param {Page} page
 * @param {number} width
 * @param {(axes: Axes, woven: Layers) => Sizes['vertices']} measure
 */
function arrange(page, width, measure) {
  if (width >= NARROW) {
    const woven = weaveOnce(page);
    const [airy, tight] = [axesOf(false, false), axesOf(false, true)];
    /** @param {Axes} axes */
    const room = (axes) => panelRoom(axes, woven.layers, measure(axes, woven), width);
    if (room(airy) >= AIRY_PANEL) return { axes: airy, woven };
    if (page.vertices.length > MAX_TURNED || room(tight) >= MIN_PANEL) return { axes: tight, woven };
  }
  return { axes: axesOf(true, width < NARROW), woven: singleFile(page) };
}

/**
 * @param {Grid} grid
 * @param {Slot} slot
 */
function placeVertex({ axes, sizes, spans, logical, physical }, slot) {
  const { title, box, stack, caption } = sizes.vertices[slot.index];
  const [u, v] = [spans[slot.layer].middle, physical.at(slot)];
  return {
    slot,
    title,
    box: axes.box(u, logical.at(slot), axes.along(box), axes.across(box)),
    stack: { ...stack, u, v, box: axes.box(u, v, stack.depth, stack.length) },
    caption: beside(axes, caption, u, v + stack.length / 2 + (axes.narrow ? 0 : PAD)),
  };
}

/**
 * @param {Grid} grid
 * @param {Slot[]} route
 */
function placeEdge(grid, route) {
  const { axes, sizes, spans, logical, physical } = grid;
  const [source, destination, way] = [route[0], route[route.length - 1], route.slice(1, -1)];
  const position = way.findIndex((slot) => slot.kind === 'panel');
  const slot = way[position];
  const { label, summary, inside, tucked, matrix, breadth } = sizes.edges[slot.index];
  const [span, v] = [spans[slot.layer], physical.at(slot)];

  /** @type {(slots: Slot[], at: (slot: Slot) => number) => Point[]} */
  const through = (slots, at) =>
    slots.flatMap((s) => [
      [spans[s.layer].start, at(s)],
      [spans[s.layer].end, at(s)],
    ]);
  const [tail, head] = [
    port(grid, source, 'next', way[0]),
    port(grid, destination, 'prev', way[way.length - 1]),
  ];
  /** @type {Point[]} */
  const points = [
    tail,
    [spans[source.layer].end, tail[1]],
    ...through(way, logical.at),
    [spans[destination.layer].start - 8, head[1]],
    head,
  ];
  return {
    slot,
    points,
    tucked,
    label: centred(
      axes,
      label,
      span.middle - (tucked ? summary.height / 2 : 0),
      logical.at(slot) - (axes.down ? 0 : 4 + label.height / 2),
    ),
    panel: { ...span, v, breadth, matrix, box: axes.box(span.middle, v, span.end - span.start, breadth) },
    tail: { ...approach(grid, source, slot, 1), lanes: through(way.slice(0, position), physical.at) },
    head: { ...approach(grid, destination, slot, -1), lanes: through(way.slice(position + 1), physical.at) },
    summary: tucked
      ? centred(axes, summary, span.middle + label.height / 2, logical.at(slot))
      : inside
        ? centred(axes, summary, span.middle, v)
        : beside(axes, summary, span.middle, v + breadth / 2 + PAD),
  };
}

/**
 * Where an edge meets a vertex's box. Ports are in the order of the edges that they serve.
 * @param {Grid} grid
 * @param {Slot} vertex
 * @param {'prev' | 'next'} side
 * @param {Slot} neighbour
 * @returns {Point}
 */
function port({ axes, sizes, spans, logical }, vertex, side, neighbour) {
  const { box } = sizes.vertices[vertex.index];
  const n = vertex[side].length;
  const rank = vertex[side].filter((slot) => logical.at(slot) < logical.at(neighbour)).length;
  const pitch = Math.min(PORT_PITCH, (axes.across(box) - 8) / n);
  // In single file, the last port is on the line, so the edge that stays there runs straight.
  const shift = axes.down ? Math.min(((n - 1) / 2) * pitch, (axes.across(box) - n * pitch) / 2) : 0;
  const u = spans[vertex.layer].middle + ((side === 'next' ? 1 : -1) * axes.along(box)) / 2;
  return [u, logical.at(vertex) + (rank - (n - 1) / 2) * pitch - shift];
}

/**
 * How an edge's connections meet a stack: at its face, and running straight until they are clear
 * of its caption. They are direct if they can fan out from the face itself.
 * @param {Grid} grid
 * @param {Slot} vertex
 * @param {Slot} panel
 * @param {1 | -1} side 1 at the source.
 */
function approach({ axes, sizes, spans, physical }, vertex, panel, side) {
  const { stack, caption } = sizes.vertices[vertex.index];
  const span = spans[vertex.layer];
  const only = (side > 0 ? vertex.next : vertex.prev).every((slot) => slot === panel);
  const overhang = (axes.along(caption) - stack.depth) / 2;
  const clear = overhang <= 12 || sizes.edges[panel.index].breadth <= stack.length;
  return {
    face: span.middle + (side * stack.depth) / 2,
    turn: axes.down
      ? span.middle + side * (stack.depth / 2 + Math.max(overhang, 12))
      : side > 0
        ? span.end
        : span.start,
    direct: only && clear && physical.at(vertex) === physical.at(panel),
  };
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
