// The text and the size of each part, before it is placed.

import { COUNT_ROW } from '../../../diagram/step-button.js';
import { CHAR, LINE, serifWidthOf, widthOf, wrap, wrapWords } from '../../../diagram/text.js';
import { count, counted } from '../../../ui/format.js';
import { conditionOf, kindOf, partitioningOf, windowOf } from '../../labels.js';

/** @import { Pipeline, PipelineEdge, PipelineVertex } from '../../../../build/engine.js' */

export const PAD = 4;
export const INSET = 8;
/** The space between a vertex and its bucket, for a break mark, and for the point of a tag. */
export const TAG_GAP = 10;
/** A vertex with more buffers shows its first, last and selected ones. */
export const MAX_SLOTS = 4;
const MAX_NAME_LINES = 6;
/** The width reserved for a reading from a run, such as a watermark. */
const READING_WIDTH = serifWidthOf('watermark 12.345 s');

/**
 * @typedef {object} Style
 * @property {number} columns The characters per line of a buffer's or a bucket's name.
 * @property {boolean} live Whether to leave room for a run's readings.
 * @property {boolean} beside Whether a reading is beside its name, or else under it.
 *
 * @typedef {{width: number, height: number}} Size
 * @typedef {{text: string, role: string}} Line
 * @typedef {{shared: string, own: string}} NameLine
 * @typedef {Size & {above: number, below: number}} Shape A vertex's box, and the space for its bucket.
 */

/**
 * Wraps a buffer's or a bucket's name, and splits each line into the pipeline's shared prefix and the rest.
 * @type {(plan: Pipeline, name: string, columns: number) => NameLine[]}
 */
export function nameLines(plan, name, columns) {
  const prefixes = [`${plan.namespace}-${plan.name}-`, `${plan.name}-`];
  const shared = prefixes.find((prefix) => name.startsWith(prefix)) ?? '';
  const own = name.slice(shared.length);
  const lines = wrap(shared, columns, MAX_NAME_LINES).map((line) => ({ shared: line, own: '' }));
  const last = lines.pop() ?? { shared: '', own: '' };
  if (last.shared.length + own.length <= columns) return [...lines, { ...last, own }];
  return [...lines, last, ...wrap(own, columns, MAX_NAME_LINES).map((line) => ({ shared: '', own: line }))];
}

/** @type {(lines: NameLine[], style: Style) => Size} */
function rowSize(lines, { live, beside }) {
  const name = widthOf(lines.map(({ shared, own }) => shared + own));
  const width = !live ? name : beside ? name + READING_WIDTH : Math.max(name, READING_WIDTH - INSET);
  return { width: width + 2 * INSET, height: (lines.length + Number(live && !beside)) * LINE + 2 * PAD };
}

/**
 * @param {Pipeline} plan
 * @param {{name: string} | undefined} bucket
 * @param {Style} style
 */
function tagOf(plan, bucket, style) {
  if (!bucket) return null;
  const lines = nameLines(plan, bucket.name, style.columns);
  const { width, height } = rowSize(lines, style);
  return { lines, width: width + TAG_GAP, height };
}

/** @type {(text: string, columns: number, role: string) => Line[]} */
const textLines = (text, columns, role) =>
  // Never break between a number and its unit.
  wrap(text.replace(/(?<=\d) (?=s\b)/g, '\u00a0'), columns, 4).map((line) => ({ text: line, role }));

/** When space is tight, the logical plan narrows to leave more for the physical names. @param {number} columns */
const logicalColumns = (columns) => (columns > 24 ? 20 : 13);

/** @param {Line[]} lines */
function sizeOf(lines) {
  const widths = lines.map(({ text, role }) => (role === 'name' ? widthOf([text]) : serifWidthOf(text)));
  return { width: Math.max(0, ...widths), height: lines.length * LINE };
}

/**
 * Whether a vertex's partition count is configurable, and not hidden by an exercise.
 * @param {PipelineVertex} vertex
 */
export const isPartitioned = ({ kind, groupBy, partitions }) =>
  kind !== 'source' && partitions > 0 && (groupBy?.keyed ?? true);

/**
 * @param {PipelineVertex} vertex
 * @param {Style} style
 * @param {string} [shift] The change in its partitions, if an edit made one.
 */
export function logicalVertex(vertex, { columns }, shift) {
  const narrow = logicalColumns(columns);
  const lines = [
    ...textLines(vertex.name, narrow, 'name'),
    ...textLines(kindOf(vertex), narrow, 'count'),
    ...textLines(windowOf(vertex), narrow, 'note'),
  ];
  const { width, height } = sizeOf(lines);
  const counter = vertex.kind !== 'source';
  const counterWidth =
    2 * COUNT_ROW + (shift ? serifWidthOf(shift) : widthOf([count(vertex.partitions)])) + PAD;
  return {
    lines,
    counter,
    shift,
    width: Math.max(92, width + INSET, counterWidth),
    height: height + 2 * PAD + (counter ? COUNT_ROW : 0),
    above: 0,
    below: 0,
  };
}

/**
 * @param {PipelineEdge} edge
 * @param {Style} style
 */
export function logicalEdge(edge, { columns }) {
  const narrow = logicalColumns(columns);
  const lines = [
    ...wrapWords(conditionOf(edge), narrow * CHAR)
      .slice(0, MAX_NAME_LINES)
      .flatMap((line) => textLines(line, narrow + 3, edge.condition ? 'count' : 'note')),
    ...textLines(edge.onFull === 'discardLatest' ? 'lost when full' : '', narrow, 'note'),
  ];
  return { lines, ...sizeOf(lines) };
}

/**
 * A vertex's buffer slots over its replicas. A source's bucket is drawn above it, and a sink's below.
 * @param {Pipeline} plan
 * @param {PipelineVertex} vertex
 * @param {Style} style
 * @param {string} [shift] The change in its replicas, if an edit made one.
 */
export function physicalVertex(plan, vertex, style, shift) {
  const { buffers, partitions, replicas, kind } = vertex;
  // Names of equal length wrap alike, so one sample for each number of digits is enough.
  const samples = buffers.length > 0 ? [buffers[0].name] : partitions < 0 ? ['?'] : [];
  for (let i = 10; i < buffers.length; i *= 10) samples.push(buffers[i].name);
  const sizes = samples.map((sample) => rowSize(nameLines(plan, sample, style.columns), style));
  const slot = Math.max(0, ...sizes.map(({ height }) => height));
  const slots = buffers.length > MAX_SLOTS ? 3 * slot + 2 * TAG_GAP : Math.max(1, buffers.length) * slot;

  const name = wrap(vertex.name, style.columns);
  const pods = shift ? `${shift} replicas` : counted(replicas, 'replica');
  const inline = widthOf(name) + INSET + serifWidthOf(pods);
  const podsBeside = name.length === 1 && inline <= Math.max(style.columns * CHAR, READING_WIDTH);
  const title = podsBeside ? inline : Math.max(widthOf(name), serifWidthOf(pods));
  // A reduce vertex also shows its open windows, and what holds them back.
  const readings = !style.live ? 0 : (kind === 'reduce' ? 3 : 1) - Number(style.beside);
  const body = (name.length + Number(!podsBeside) + readings) * LINE + 2 * PAD;
  const needs = !style.live ? title : style.beside ? title + READING_WIDTH : Math.max(title, READING_WIDTH);

  const tag = tagOf(plan, vertex.bucket, style);
  const tagSpace = tag ? tag.height + TAG_GAP : 0;
  return {
    name,
    pods,
    podsBeside,
    slot,
    slots,
    tag,
    width: Math.max(...sizes.map(({ width }) => width), needs + 2 * INSET, tag?.width ?? 0),
    height: slots + body,
    above: kind === 'source' ? tagSpace : 0,
    below: kind === 'source' ? 0 : tagSpace,
  };
}

/**
 * @param {Pipeline} plan
 * @param {PipelineEdge} edge
 * @param {Style} style
 */
export function physicalEdge(plan, edge, style) {
  const tag = tagOf(plan, edge.bucket, style);
  const note = partitioningOf(plan, edge);
  const width = Math.max(tag?.width ?? 0, serifWidthOf(note));
  return { tag, note, width, height: (tag?.height ?? 0) + (note ? LINE : 0) };
}
