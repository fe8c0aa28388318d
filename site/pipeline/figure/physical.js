// Draws the physical plan: buffers as slots, buckets as tags, and a run's readings on both.

import { h } from 'preact';
import { drawText, pointable } from '../../diagram/marks.js';
import { LINE, widthOf, wrap } from '../../diagram/text.js';
import { edgeTarget, vertexTarget } from '../../state/target.js';
import { classes } from '../../ui/classes.js';
import { count, counted } from '../../ui/format.js';
import { watermarkOf } from '../labels.js';
import { bufferTarget, windowHeldBy } from '../parts.js';
import { INSET, MAX_SLOTS, nameLines, PAD, TAG_GAP } from './layout/shapes.js';
import { drawRoute } from './logical.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Pipeline, StreamBucket, StreamBuffer } from '../../../build/engine.js' */
/** @import { Box } from '../../diagram/layout/axes.js' */
/** @import { Scene } from '../../diagram/marks.js' */
/** @import { Moment } from '../parts.js' */
/** @import { Layout } from './layout/layout.js' */
/** @import { NameLine, Style } from './layout/shapes.js' */

/** @typedef {{plan: Pipeline, style: Style, scene: Scene, moment: Moment | null}} Context */
/** @typedef {{lines: NameLine[], height: number}} Tag */

/** The average character width of the serif font, in pixels. */
const SERIF_CHAR = 6.2;

/** @type {(layout: Layout, given: Omit<Context, 'style'>) => ComponentChild} */
export function drawPhysical({ headings, edges, vertices, style }, given) {
  const context = { ...given, style };
  return h(
    'g',
    { class: 'fig-physical' },
    headings[1] && drawText('Physical', headings[1], 'fig-heading', 'start'),
    edges.map((edge) => drawEdge(edge, context)),
    vertices.map((vertex) => [drawReplicas(vertex, context), drawSlots(vertex, context)]),
  );
}

/** @param {{watermark?: number | bigint} | undefined} owner */
const watermarkReading = (owner) =>
  owner?.watermark === undefined ? 'no watermark' : `watermark ${watermarkOf(owner)}`;

/** @param {StreamBuffer} buffer */
function fillReading({ fill, capacity, written }) {
  if (fill >= capacity) return `full at ${count(fill)}`;
  if (fill > 0) return `${count(fill)} of ${count(capacity)}`;
  return written > 0 ? `empty after ${count(written)}` : 'never written';
}

/** @type {(box: Box, line: number) => {x: number, y: number}} */
const lineStart = ({ x, y }, line) => ({ x: x + INSET, y: y + PAD + (line + 0.5) * LINE });

/** @type {(text: string, box: Box, line: number, style: Style) => ComponentChild} */
function drawReading(text, box, line, { beside }) {
  const { x, y } = lineStart(box, beside ? 0 : line);
  return beside
    ? drawText(text, { x: box.x + box.width - INSET, y }, 'pipe-reading', 'end')
    : drawText(text, { x, y }, 'pipe-reading', 'start');
}

/** @type {(lines: NameLine[], box: Box) => ComponentChild} */
const drawName = (lines, box) =>
  lines.map(({ shared, own }, i) => {
    const { x, y } = lineStart(box, i);
    return h('text', { x, y: y + 4, class: 'pipe-name' }, h('tspan', { class: 'pipe-shared' }, shared), own);
  });

/** @type {(name: string, tag: Tag, box: Box, bucket: StreamBucket | undefined, style: Style) => ComponentChild} */
function drawTag(name, { lines, height }, { x, y, width }, bucket, style) {
  const face = { x: x + TAG_GAP, y, width: width - TAG_GAP, height };
  return h(
    'g',
    { class: 'pipe-bucket' },
    h('title', null, `Bucket ${name}`),
    h('path', {
      class: 'pipe-tag',
      d: `M${x} ${y + height / 2}L${face.x} ${y}H${x + width}v${height}H${face.x}Z`,
    }),
    h('circle', { class: 'pipe-tag', cx: face.x, cy: y + height / 2, r: 2 }),
    drawName(lines, face),
    bucket && drawReading(watermarkReading(bucket), face, lines.length, style),
  );
}

/** @type {(placed: Layout['edges'][number], context: Context) => ComponentChild} */
function drawEdge({ index, edge, physical: { route, tag, note } }, { scene, style, moment }) {
  const { label, leaderX } = route;
  const holding = moment && windowHeldBy(edge, moment);
  const y = label.y + label.height - LINE / 2;
  return h(
    'g',
    pointable(scene, edgeTarget(index), classes('fig-edge', holding && 'is-holding'), edge.path),
    drawRoute(route, tag ? label.y + tag.height / 2 : note ? y : undefined),
    note && [
      h('rect', { class: 'fig-backing', ...label, y: y - LINE / 2, height: LINE }),
      leaderX === undefined
        ? drawText(note, { x: label.x + label.width / 2, y }, 'fig-count-text')
        : drawText(note, { x: label.x + TAG_GAP + INSET, y }, 'fig-count-text', 'start'),
    ],
    tag && edge.bucket && drawTag(edge.bucket.name, tag, label, moment?.edgeBuckets.get(index), style),
  );
}

/** @type {(placed: Layout['vertices'][number], context: Context) => ComponentChild} */
function drawReplicas({ vertex, physical }, { scene, style, moment }) {
  const { box, name, pods, podsBeside, slots, tag } = physical;
  const body = { ...box, y: box.y + slots, height: box.height - slots };
  const title = name.length + Number(!podsBeside);
  const podsAt = podsBeside
    ? { ...lineStart(body, 0), x: body.x + 2 * INSET + widthOf(name) }
    : lineStart(body, name.length);
  const now = moment?.vertices.get(vertex.name);
  const holding = moment?.stuck.some(({ heldBy }) => heldBy?.origin === vertex.name);
  const above = vertex.kind === 'source';
  const tagY = above ? box.y - physical.above : box.y + box.height + TAG_GAP;
  const tagLine = `M${box.x + box.width / 2} ${(above ? box.y : tagY) - TAG_GAP}v${TAG_GAP}`;
  const className = classes('pipe-replicas', holding && 'is-holding');
  return h(
    'g',
    pointable(scene, vertexTarget(vertex.name), className, vertex.path),
    h('rect', { class: 'fig-box', ...body }),
    name.map((line, i) => drawText(line, lineStart(body, i), 'fig-name-text', 'start')),
    drawText(pods, podsAt, 'fig-count-text', 'start'),
    now && drawReading(now.stalledOn ? 'stalled' : watermarkReading(now), body, title, style),
    moment && vertex.groupBy && drawWindows(vertex.name, body, title + Number(!style.beside), moment),
    tag &&
      vertex.bucket && [
        h('path', { class: 'fig-dimension', d: tagLine }),
        drawTag(vertex.bucket.name, tag, { ...box, y: tagY }, moment?.vertexBuckets.get(vertex.name), style),
      ],
  );
}

/** @type {(vertex: string, body: Box, line: number, moment: Moment) => ComponentChild} */
function drawWindows(vertex, body, line, { open, stuck, state }) {
  const windows = open.get(vertex) ?? [];
  const never = stuck.find((window) => window.vertex === vertex);
  const oldest = never ?? windows.at(0);
  const input = oldest?.heldBy?.input;
  const openCount =
    oldest && state.moreOpen
      ? `${count(windows.length)}+ open windows`
      : counted(windows.length, 'open window');
  const blocked = input ? `held back by ${input}` : 'never closes';
  const cause = never ? blocked : oldest && `oldest ends at ${watermarkOf({ watermark: oldest.end })}`;
  const room = Math.floor((body.width - INSET) / SERIF_CHAR);
  const fitted = cause && cause.length > room && input && never ? `by ${wrap(input, room - 3, 1)}` : cause;
  return [
    drawText(openCount, lineStart(body, line), 'pipe-reading', 'start'),
    fitted &&
      drawText(fitted, lineStart(body, line + 1), never ? 'pipe-reading is-alarm' : 'fig-note-text', 'start'),
  ];
}

/**
 * Draws every buffer, or with more than MAX_SLOTS only the first, the last and the selected one.
 * @param {Layout['vertices'][number]} placed
 * @param {Context} context
 */
function drawSlots({ vertex, physical: { box, slot } }, { plan, scene, style, moment }) {
  if (vertex.partitions < 0) {
    return h(
      'g',
      { class: 'pipe-hidden is-unknown' },
      h('rect', { class: 'fig-placeholder', ...box, height: slot }),
      drawText('?', { x: box.x + box.width / 2, y: box.y + slot / 2 }, 'fig-vertex-count'),
    );
  }
  const { buffers } = vertex;
  const { selection } = scene;
  const picked = selection?.kind === 'task' && selection.vertex === vertex.name ? selection.task : 0;
  const last = buffers.length - 1;
  const shown =
    buffers.length > MAX_SLOTS
      ? [0, picked > 0 && picked < last ? picked : 1, last].map((i) => buffers[i])
      : buffers;
  const skips = shown.map(({ partition }, i) => i > 0 && partition > shown[i - 1].partition + 1);
  const gap = (2 * TAG_GAP) / Math.max(1, skips.filter(Boolean).length);

  let y = box.y - slot;
  return shown.map(({ name, partition }, i) => {
    y += slot + (skips[i] ? gap : 0);
    const face = { ...box, y, height: slot };
    const lines = nameLines(plan, name, style.columns);
    const now = moment?.buffers.get(name);
    const full = now && now.fill >= now.capacity;
    const share = now ? Math.min(1, Number(now.fill) / Math.max(1, Number(now.capacity))) : 0;
    return [
      skips[i] &&
        h('path', {
          class: 'fig-break',
          d: `M${box.x} ${y - gap / 2}h${box.width / 2 - 6}l3 -4l6 8l3 -4H${box.x + box.width}`,
        }),
      h(
        'g',
        pointable(scene, bufferTarget(vertex.name, partition), classes('pipe-buffer', full && 'is-full')),
        h('title', null, `Buffer ${name}`),
        h('rect', { class: 'pipe-slot', ...face }),
        h('path', { class: 'fig-hairline', d: `M${box.x + 2} ${y}v${slot}m2 0v${-slot}` }),
        share > 0 && h('rect', { class: 'pipe-fill', ...face, width: Math.max(2, share * box.width) }),
        drawName(lines, face),
        now && drawReading(fillReading(now), face, (slot - 2 * PAD) / LINE - 1, style),
      ),
    ];
  });
}
