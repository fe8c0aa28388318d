// A phone is too narrow for branches side by side, so each vertex and panel gets its own layer. Edges that
// pass a layer run in a gutter, as in a graph of commits.

/** @import { Page } from '../pages.js' */
/** @import { Layers, Slot } from '../../../diagram/layout/layers.js' */
/** @import { Reach } from '../../../diagram/layout/spread.js' */
import { createSlots } from '../../../diagram/layout/layers.js';

/**
 * @param {Page} page
 * @returns {Layers}
 */
export function singleColumn(page) {
  /** @type {Record<number, number>} */
  const vertices = {};
  /** @type {Record<number, number>} */
  const panels = {};
  let layer = 0;
  // A panel goes just before its destination, or at a join just after a source that has no other out-edge.
  const early = page.edges.filter(
    (e) =>
      page.edges.some((other) => other !== e && other.to === e.to) &&
      !page.edges.some((other) => other !== e && other.from === e.from),
  );
  for (const vertex of page.vertices) {
    for (const e of page.edges) if (e.to === vertex && !early.includes(e)) panels[e.edge] = layer++;
    vertices[vertex] = layer++;
    for (const e of early) if (e.from === vertex) panels[e.edge] = layer++;
  }
  return createSlots(page, vertices, panels);
}

/**
 * Positions the slots of one plan across the flow: lanes in the gutter, and the rest on one line.
 * @param {Layers} layered
 * @param {(slot: Slot) => Reach} reachOf
 * @param {number} pitch The width of one of the gutter's tracks.
 * @param {number} start Where the plan begins.
 */
export function lineUp({ layers, routes }, reachOf, pitch, start) {
  /** @type {Set<number>[]} */
  const tracks = [];
  /** @type {Map<number, number>} */
  const trackOf = new Map();
  // Short edges take the inner tracks, so that longer ones pass outside them.
  for (const [edge, route] of [...routes].sort((a, b) => a[1].length - b[1].length)) {
    const needed = route.filter((slot) => slot.kind === 'lane').map((slot) => slot.layer);
    if (needed.length === 0) continue;
    let track = tracks.findIndex((taken) => !needed.some((layer) => taken.has(layer)));
    if (track < 0) track = tracks.push(new Set()) - 1;
    for (const layer of needed) tracks[track].add(layer);
    trackOf.set(edge, track);
  }

  const reaches = layers
    .flat()
    .filter((slot) => slot.kind !== 'lane')
    .map(reachOf);
  const gutter = start + tracks.length * pitch;
  const line = gutter + Math.max(0, ...reaches.map((reach) => reach.before));
  return {
    /** @param {Slot} slot */
    at: (slot) => (slot.kind === 'lane' ? gutter - ((trackOf.get(slot.index) ?? 0) + 0.5) * pitch - 2 : line),
    end: line + Math.max(0, ...reaches.map((reach) => reach.after)),
  };
}
