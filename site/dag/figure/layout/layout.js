/** @import { Plan } from '../types.js' */
/** @import { Changed } from '../../compare.js' */
/** @import { Size } from '../../../diagram/view.js' */
/** @import { Page } from '../pages.js' */
/** @import { Axes, Box, Point } from '../../../diagram/layout/axes.js' */
/** @import { Layers, Slot } from '../../../diagram/layout/layers.js' */
/** @import { Sizes, Text } from './measure.js' */

import { axesOf } from '../../../diagram/layout/axes.js';
import { layersOf } from '../../../diagram/layout/layers.js';
import { CHAR, widthOf } from '../../../diagram/text.js';
import { fittingScale, MAX_ENLARGEMENT } from '../../../diagram/view.js';
import { detailsOf } from '../windows.js';
import { enclosable, enclose } from './groups.js';
import { measureEdge, measureVertex, PAD } from './measure.js';
import { panelLength, panelSpace, placeAcross, placeAlong } from './placement.js';
import { singleColumn } from './single-column.js';

/**
 * @typedef {Text & Box & {align: 'start' | 'middle'}} Label
 * @typedef {ReturnType<typeof place>} Layout
 * @typedef {Layout['vertices'][number]} PlacedVertex
 * @typedef {Layout['edges'][number]} PlacedEdge
 * @typedef {ReturnType<typeof placeAlong> & ReturnType<typeof placeAcross> & {axes: Axes, sizes: Sizes}} Grid
 */

/**
 * @typedef {object} Options
 * @property {number} width
 * @property {Axes} axes
 * @property {Changed | undefined} changed
 * @property {ReturnType<typeof detailsOf>} details
 * @property {boolean} physicalOnly
 */

/** In a narrower space than this, the DAG flows down. */
export const NARROW = 520;
/** A DAG flows down only if that lets it be this many times as large. */
const WORTH_ROTATING = 1.25;
const PORT_PITCH = 16;
/** The layout becomes tight if a panel would otherwise be shorter than this. */
const MIN_LOOSE_PANEL = 100;

/**
 * Returns a function that measures the vertices of a page.
 * @type {(plan: Plan, page: Page, options: Partial<Options>) =>
 *   (axes: Axes, layered: Layers, space: number) => Sizes['vertices']}
 */
function vertexMeasurer(plan, page, { changed, physicalOnly }) {
  // A task is labelled "A.0" if every vertex name is short, and otherwise "0".
  const named = widthOf(page.vertices.map((v) => plan.vertices[v].name)) <= Math.ceil(5 * CHAR);
  return (axes, layered, space) =>
    Object.fromEntries(
      vertexSlots(layered).map(({ index, prev, next }) => {
        const vertex = plan.vertices[index];
        const ports = Math.max(prev.length, next.length);
        const offPage = page.offPage.get(index) ?? 0;
        const change = changed?.get(vertex)?.tasks;
        const size = measureVertex(vertex, { axes, named, space, ports, offPage, change });
        return [index, physicalOnly ? { ...size, box: { width: 0, height: 0 } } : size];
      }),
    );
}

/**
 * Chooses the direction of the flow: to the right, unless the figure fits much better flowing down.
 * @type {(plan: Plan, page: Page, space: Size) => Axes}
 */
export function bestAxes(plan, page, space) {
  if (space.width < NARROW) return axesOf(true, true);
  const layered = cachedLayers(page);
  const loose = axesOf(false, false);
  const sizes = vertexMeasurer(plan, page, {})(loose, layered, Infinity);
  const right =
    panelSpace(loose, layered.layers, sizes, space.width) >= MIN_LOOSE_PANEL ? loose : axesOf(false, true);
  const down = axesOf(true, false);
  const [rightScale, downScale] = [right, down].map((axes) =>
    Math.min(MAX_ENLARGEMENT, fittingScale(layOut(plan, page, space.width, undefined, axes), space)),
  );
  const onlyDownFits = rightScale < 1 && downScale >= 1;
  return onlyDownFits || downScale > WORTH_ROTATING * rightScale ? down : right;
}

/**
 * Lays out the logical and the physical plan of one page.
 * @param {Plan} plan
 * @param {Page} page
 * @param {number} width
 * @param {Changed} [changed]
 */
export const layOut = (plan, page, width, changed, axes = axesOf(width < NARROW, width < NARROW)) =>
  place(plan, page, { width, axes, changed, details: detailsOf(plan, page), physicalOnly: false });

/**
 * Lays out only the physical plan, flowing to the right.
 * @type {(plan: Plan, page: Page, options: Pick<Options, 'width' | 'changed' | 'details'>) => Layout}
 */
export function layOutPhysical(plan, page, options) {
  const loose = place(plan, page, { ...options, axes: axesOf(false, false), physicalOnly: true });
  return loose.width <= options.width
    ? loose
    : place(plan, page, { ...options, axes: axesOf(false, true), physicalOnly: true });
}

/**
 * @param {Plan} plan
 * @param {Page} page
 * @param {Options} options
 */
function place(plan, page, { width, axes, changed, details, physicalOnly }) {
  const measureVertices = vertexMeasurer(plan, page, { changed, physicalOnly });
  const layered = axes.down ? singleColumn(page) : cachedLayers(page);
  const slots = vertexSlots(layered);
  const groups = physicalOnly ? [] : enclosable(plan, slots);

  /** @type {(space: number) => Grid} */
  const gridFor = (space) => {
    /** @type {Sizes} */
    const sizes = { vertices: measureVertices(axes, layered, space), edges: {} };
    const panel = panelLength(axes, layered.layers, sizes.vertices, width);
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
        withMovement: physicalOnly,
        change: changed?.get(plan.edges[edge])?.connections,
      });
    }
    return {
      axes,
      sizes,
      ...placeAlong(axes, layered.layers, sizes, physicalOnly),
      ...placeAcross(axes, layered, sizes, groups, physicalOnly),
    };
  };
  let grid = gridFor(Infinity);
  if (axes.down && grid.breadth > width) {
    // Shrinks the longest stacks by the amount that the figure is too wide.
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
    logical: grid.logical,
    physical: grid.physical,
    vertices,
    edges: page.edges.map(({ edge, from, to }) => ({
      edge: plan.edges[edge],
      index: edge,
      detail: details.get(edge),
      from: placed[from],
      to: placed[to],
      ...placeEdge(grid, layered.routes.get(edge) ?? []),
    })),
    groups: groups.map(({ group, members }) =>
      enclose(
        group,
        members.map((slot) => placed[slot.index].box),
      ),
    ),
  };
}

/** @param {Layers} layered */
const vertexSlots = ({ layers }) => layers.flat().filter((slot) => slot.kind === 'vertex');

/** @type {{shape: string, layered: Layers} | undefined} */
let last;

/**
 * Most edits do not change the DAG's shape, so the last layers are reused.
 * @param {Page} page
 */
function cachedLayers({ vertices, edges }) {
  const shape = JSON.stringify([vertices, edges]);
  if (last?.shape !== shape) last = { shape, layered: layersOf({ vertices, edges }) };
  return last.layered;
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
  const [source, destination, between] = [route[0], route[route.length - 1], route.slice(1, -1)];
  const position = between.findIndex((slot) => slot.kind === 'panel');
  const slot = between[position];
  const { label, summary, inside, tucked, matrix, breadth } = sizes.edges[slot.index];
  const [span, v] = [spans[slot.layer], physical.at(slot)];

  /** @type {(slots: Slot[], at: (slot: Slot) => number) => Point[]} */
  const through = (slots, at) =>
    slots.flatMap((s) => [
      [spans[s.layer].start, at(s)],
      [spans[s.layer].end, at(s)],
    ]);
  const tail = port(grid, source, 'next', between[0]);
  const head = port(grid, destination, 'prev', between[between.length - 1]);
  /** @type {Point[]} */
  const points = [
    tail,
    [spans[source.layer].end, tail[1]],
    ...through(between, logical.at),
    [spans[destination.layer].start - 8, head[1]],
    head,
  ];
  const labelU = span.middle - (tucked ? summary.height / 2 : 0);
  const labelV = logical.at(slot) - (axes.down ? 0 : 4 + label.height / 2);
  return {
    slot,
    points,
    tucked,
    label: centred(axes, label, labelU, labelV),
    panel: { ...span, v, breadth, matrix, box: axes.box(span.middle, v, span.end - span.start, breadth) },
    tail: { ...approach(grid, source, slot, 1), lanes: through(between.slice(0, position), physical.at) },
    head: {
      ...approach(grid, destination, slot, -1),
      lanes: through(between.slice(position + 1), physical.at),
    },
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
  // In a single column, the last port is on the centre line, so that the edge on that line is straight.
  const shift = axes.down ? Math.min(((n - 1) / 2) * pitch, (axes.across(box) - n * pitch) / 2) : 0;
  const u = spans[vertex.layer].middle + ((side === 'next' ? 1 : -1) * axes.along(box)) / 2;
  return [u, logical.at(vertex) + (rank - (n - 1) / 2) * pitch - shift];
}

/**
 * How an edge's connections meet a stack. They start at `face` and run straight until `turn`, where they
 * are clear of its caption. They are `direct` if they can fan out from the face itself.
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
  const layerBorder = side > 0 ? span.end : span.start;
  return {
    face: span.middle + (side * stack.depth) / 2,
    turn: axes.down ? span.middle + side * (stack.depth / 2 + Math.max(overhang, 12)) : layerBorder,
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
