// Draws a plan in miniature for the gallery: each vertex is a box around its first few tasks or buffers.

import { h } from 'preact';
import { renderToString } from 'preact-render-to-string';
import { layersOf } from '../../site/diagram/layout/layers.js';

/** The most tasks that a vertex shows. With more, the last one is dashed and its edges are bands. */
export const MAX_UNITS = 5;
const [WIDTH, HEIGHT, MARGIN] = [280, 120, 8];
const UNIT = { width: 18, height: 12, gap: 4 };
const [PADDING, COLUMN, ROW_GAP] = [5, 44, 10];
const MAX_ENLARGEMENT = 1.5;

/**
 * @typedef {object} Sketch
 * @property {number[]} counts Each vertex's tasks or buffers. A negative count is not known yet.
 * @property {{from: number, to: number, wires?: number[][]}[]} edges A wire is a source and a destination task.
 */

/** @typedef {{x: number, y: number, height: number}} Place The middle of a slot, and its height. */

/** @param {number} count */
const unitsOf = (count) => (count < 0 ? MAX_UNITS : Math.min(count, MAX_UNITS));
/** @param {number} count */
const stackHeight = (count) => Math.max(1, unitsOf(count)) * (UNIT.height + UNIT.gap) - UNIT.gap;
/** @type {(place: Place, unit: number) => number} */
const unitY = ({ y, height }, unit) => y - height / 2 + unit * (UNIT.height + UNIT.gap) + UNIT.height / 2;

/** @type {(place: Place, count: number) => import('preact').ComponentChildren} */
function drawVertex(place, count) {
  const { x, y, height } = place;
  const box = { width: UNIT.width + 2 * PADDING, height: height + 2 * PADDING };
  return [
    h('rect', { class: 'thumbnail-vertex', x: x - box.width / 2, y: y - box.height / 2, rx: 3, ...box }),
    Array.from({ length: unitsOf(count) }, (_, i) =>
      h('rect', {
        class: count < 0 || (count > MAX_UNITS && i === MAX_UNITS - 1) ? 'thumbnail-more' : undefined,
        x: x - UNIT.width / 2,
        y: unitY(place, i) - UNIT.height / 2,
        width: UNIT.width,
        height: UNIT.height,
      }),
    ),
  ];
}

/** @type {(from: Place, to: Place, wires?: number[][]) => import('preact').ComponentChild} */
function drawEdge(from, to, wires) {
  const [left, right] = [from.x + UNIT.width / 2 + PADDING, to.x - UNIT.width / 2 - PADDING];
  if (wires) {
    const lines = wires.map(
      ([source, task]) => `M${left} ${unitY(from, source)}L${right} ${unitY(to, task)}`,
    );
    return h('path', { d: [...new Set(lines)].join('') });
  }
  const corners = `${left} ${from.y - from.height / 2}v${from.height}L${right} ${to.y + to.height / 2}v${-to.height}`;
  return h('path', { class: 'thumbnail-band', d: `M${corners}z` });
}

/** @param {Sketch} sketch */
export function thumbnail({ counts, edges }) {
  const { layers } = layersOf({
    vertices: [...counts.keys()],
    edges: edges.map((e, edge) => ({ ...e, edge })),
  });
  /** @type {Place[]} */
  const places = [];
  let tallest = 0;
  for (const slots of layers.filter((slots) => slots.some(({ kind }) => kind === 'vertex'))) {
    const heights = slots.map(({ kind, index }) => (kind === 'vertex' ? stackHeight(counts[index]) : 0));
    const total = heights.reduce((sum, height) => sum + height + 2 * PADDING + ROW_GAP, -ROW_GAP);
    tallest = Math.max(tallest, total);
    let top = -total / 2;
    for (const [i, { kind, index, layer }] of slots.entries()) {
      if (kind === 'vertex')
        places[index] = { x: layer, y: top + PADDING + heights[i] / 2, height: heights[i] };
      top += heights[i] + 2 * PADDING + ROW_GAP;
    }
  }
  // The drawing is scaled to fit its height, and its columns then spread over the width.
  const span = layers.length - 1;
  const widest = span * COLUMN * 0.7 + UNIT.width + 2 * PADDING;
  const scale = Math.min(MAX_ENLARGEMENT, (HEIGHT - 2 * MARGIN) / tallest, (WIDTH - 2 * MARGIN) / widest);
  const column = Math.min(COLUMN * 1.3, ((WIDTH - 4 * MARGIN) / scale - UNIT.width) / Math.max(1, span));
  for (const place of places) place.x = Math.round((place.x - span / 2) * column);
  const viewBox = [-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT].map((n) => Math.round(n / scale)).join(' ');
  return renderToString(
    h(
      'svg',
      { viewBox, 'aria-hidden': 'true' },
      edges.map(({ from, to, wires }) => drawEdge(places[from], places[to], wires)),
      places.map((place, i) => drawVertex(place, counts[i])),
    ),
  );
}
