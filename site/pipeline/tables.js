// The figure, the lanes and a run's message counts, as tables.

import { h } from 'preact';
import { LinkedTable } from '../diagram/linked-table.js';
import { point, select, selection } from '../state/selection.js';
import { edgeTarget, vertexTarget } from '../state/target.js';
import { count, counted, seconds } from '../ui/format.js';
import { arrow, kindOf, spanOf, watermarkOf, windowOf } from './labels.js';
import { blockerOf, bufferTarget } from './parts.js';

/** @import { Pipeline, PipelineBucket, Stream, StreamBucket, StreamSeries, StreamWindow } from '../../build/engine.js' */
/** @import { Target } from '../state/target.js' */
/** @import { Moment } from './parts.js' */

/** @typedef {[Target, ...string[]]} Row What the row selects, its heading, and then its cells. */

/**
 * @template T
 * @param {string} caption
 * @param {string[]} titles A title that starts with "#" heads a column of numbers.
 * @param {T[]} items
 * @param {(item: T, index: number) => Row} cells
 */
const table = (caption, titles, items, cells) =>
  h(LinkedTable, {
    caption,
    columns: titles.map((title) => ({ title: title.replace('#', ''), numeric: title.startsWith('#') })),
    length: items.length,
    row: (i) => {
      const [target, name, ...rest] = cells(items[i], i);
      return { target, name, cells: rest.slice(0, titles.length - 1) };
    },
    selection: selection.value,
    onSelect: select,
    onHover: point,
  });

/** @param {import('preact').ComponentChild[]} children */
const tables = (...children) => h('div', { class: 'fig-tables pipe-tables' }, ...children);

/** @param {{plan: Pipeline, moment: Moment | null}} props */
export function FigureTables({ plan, moment }) {
  const buffers = plan.vertices.flatMap((vertex) => vertex.buffers.map((buffer) => ({ vertex, buffer })));
  /** @type {(bucket: PipelineBucket | undefined, target: Target, now?: StreamBucket) => Row[]} */
  const bucketRow = (bucket, target, now) =>
    bucket ? [[target, bucket.name, bucket.kind, watermarkOf(now)]] : [];
  const buckets = [
    ...plan.edges.flatMap(({ bucket }, i) => bucketRow(bucket, edgeTarget(i), moment?.edgeBuckets.get(i))),
    ...plan.vertices.flatMap(({ bucket, name }) =>
      bucketRow(bucket, vertexTarget(name), moment?.vertexBuckets.get(name)),
    ),
  ];
  return tables(
    table('Vertices', ['Vertex', 'Kind', '#Partitions', '#Replicas'], plan.vertices, (vertex) => [
      vertexTarget(vertex.name),
      vertex.name,
      [kindOf(vertex), windowOf(vertex)].filter(Boolean).join(', '),
      count(vertex.partitions),
      count(vertex.replicas),
    ]),
    table('Edges', ['Edge', 'Forwards'], plan.edges, (edge, i) => [edgeTarget(i), arrow(edge), edge.summary]),
    table('Buffers', ['Buffer', 'Read by', ...(moment ? ['#Fill'] : [])], buffers, ({ vertex, buffer }) => [
      bufferTarget(vertex.name, buffer.partition),
      buffer.name,
      vertex.name,
      count(moment?.buffers.get(buffer.name)?.fill ?? 0),
    ]),
    table('Buckets', ['Bucket', 'Owner', ...(moment ? ['#Watermark'] : [])], buckets, (row) => row),
  );
}

/** @param {{moment: Moment}} props */
export function MessageCounts({ moment: { state } }) {
  const drops = state.vertices.flatMap(({ name, drops }) => drops.map((drop) => ({ name, ...drop })));
  return tables(
    table(
      `Messages by ${seconds(state.time)}`,
      ['Vertex', '#Read', '#Forwarded', '#Delivered', '#Held in windows'],
      state.vertices,
      ({ name, kind, read, forwarded, processed, held }) => [
        vertexTarget(name),
        name,
        count(read),
        kind === 'sink' ? '' : count(forwarded),
        kind === 'sink' ? count(processed) : '',
        kind === 'reduce' ? count(held) : '',
      ],
    ),
    table('Dropped', ['Vertex', '#Messages', 'Reason'], drops, (drop) => [
      vertexTarget(drop.name),
      drop.name,
      count(drop.count),
      drop.text,
    ]),
    table(
      'On the edges',
      ['Edge', '#Written', '#Lost to a full buffer', '#Waiting', '#Stalled for'],
      state.edges,
      (edge, i) => [
        edgeTarget(i),
        arrow(edge),
        ...[edge.written, edge.discarded, edge.waiting].map(count),
        seconds(edge.stalled),
      ],
    ),
    table(
      'Held in buffers',
      ['Buffer', '#Unread'],
      state.buffers.filter(({ unread }) => unread > 0),
      ({ vertex, partition, name, unread }) => [bufferTarget(vertex, partition), name, count(unread)],
    ),
  );
}

/** @param {{plan: Pipeline, result: Stream, moment: Moment}} props */
export function Windows({ plan, result, moment: { state } }) {
  const closed = result.windows.filter((window) => (window.closed ?? 0) <= state.time);
  const titles = ['Window', 'Vertex', '#Partition', 'Keys', '#Messages'];
  /** @param {StreamWindow} window */
  const cells = (window) => [
    spanOf(window),
    window.vertex,
    count(window.partition),
    window.keys.join(', '),
    count(window.messages),
  ];
  /** @type {(more: number | bigint | undefined, noun: string) => import('preact').ComponentChild} */
  const unlisted = (more, noun) =>
    !!more && h('p', { class: 'note' }, `And ${counted(more, noun)}, not listed.`);
  return tables(
    closed.length + state.open.length === 0 && h('p', { class: 'note' }, 'No window has a message yet.'),
    table(`Closed by ${seconds(state.time)}`, [...titles, '#Closed at', 'Result'], closed, (window) => [
      bufferTarget(window.vertex, window.partition),
      ...cells(window),
      seconds(window.closed ?? 0),
      window.values?.join(', ') ?? '',
    ]),
    closed.length === result.windows.length && unlisted(result.moreWindows, 'later window'),
    table(`Open at ${seconds(state.time)}`, [...titles, 'Waits for', 'Closes'], state.open, (window) => [
      blockerOf(plan, window),
      ...cells(window),
      window.heldBy?.input ?? '',
      window.heldBy?.never ? 'never' : `at watermark ${seconds(window.heldBy?.needs ?? window.end)}`,
    ]),
    unlisted(state.moreOpen, 'more open window'),
  );
}

/** @param {{series: StreamSeries}} props */
export function Samples({ series: { times, vertices } }) {
  const rows = times.flatMap((time, i) => vertices.map((lane) => ({ time, i, lane })));
  const titles = ['Vertex', '#Time', '#Fill', '#Open windows', '#Watermark'];
  return tables(
    table('Samples', titles, rows, ({ time, i, lane }) => [
      vertexTarget(lane.name),
      lane.name,
      seconds(time),
      count(lane.fill[i]),
      count(lane.open[i]),
      watermarkOf({ watermark: lane.watermarks[i - (times.length - lane.watermarks.length)] }),
    ]),
  );
}
