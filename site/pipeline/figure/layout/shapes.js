// The lettering and the size of each part, before it has a place.

import { COUNT_ROW } from '../../../diagram/step-button.js';
import { CHAR, LINE, serifWidthOf, widthOf, wrap, wrapWords } from '../../../diagram/text.js';
import { count, counted } from '../../../ui/format.js';
import { conditionOf, kindOf, partitioningOf, windowOf } from '../../labels.js';

/** @import { Pipeline, PipelineEdge, PipelineVertex } from '../../../../build/engine.js' */

export const PAD = 4;
export const INSET = 8;
/** The room between a vertex and its bucket, for a break mark, and for the point of a tag. */
export const TETHER = 10;
/** A vertex with more buffers shows its first, last and selected ones. */
export const MAX_SLOTS = 4;
const MAX_NAME_LINES = 6;
/** The room for what a run writes on a part. */
const READING = serifWidthOf('watermark 12.345 s');

/**
 * @typedef {object} Style
 * @property {number} columns The characters in a line of a real name.
 * @property {boolean} live Whether to leave room for a run's readings.
 * @property {boolean} beside Whether a reading stands beside its name, or else under it.
 *
 * @typedef {{width: number, height: number}} Size
 * @typedef {{text: string, role: string}} Line
 * @typedef {{shared: string, own: string}} NameLine
 * @typedef {Size & {above: number, below: number}} Shape A vertex's box, and the room for what hangs on it.
 */

/**
 * Splits a real name into lines, and each into what all the pipeline's names share and the rest.
 * @param {Pipeline} plan
 * @param {string} name
 * @param {number} columns
 * @returns {NameLine[]}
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

/**
 * @param {NameLine[]} lines
 * @param {Style} style
 * @returns {Size}
 */
function rowSize(lines, { live, beside }) {
  const name = widthOf(lines.map(({ shared, own }) => shared + own));
  const width = !live ? name : beside ? name + READING : Math.max(name, READING - INSET);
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
  return { lines, width: width + TETHER, height };
}

/** @type {(text: string, columns: number, role: string) => Line[]} */
const lettered = (text, columns, role) =>
  // A number keeps its unit.
  wrap(text.replace(/(?<=\d) (?=s\b)/g, '\u00a0'), columns, 4).map((line) => ({ text: line, role }));

/** In a tight space, the logical wing gives its room to the real names. @param {number} columns */
const logicalColumns = (columns) => (columns > 24 ? 20 : 13);

/** @param {Line[]} lines */
const sizeOf = (lines) => ({
  width: Math.max(
    0,
    ...lines.map(({ text, role }) => (role === 'name' ? widthOf([text]) : serifWidthOf(text))),
  ),
  height: lines.length * LINE,
});

/**
 * Whether the file may choose a vertex's partitions, and the figure may show them.
 * @param {PipelineVertex} vertex
 */
export const isPartitioned = ({ kind, groupBy, partitions }) =>
  kind !== 'source' && partitions > 0 && (groupBy?.keyed ?? true);

/**
 * @param {PipelineVertex} vertex
 * @param {Style} style
 * @param {string} [shift] Its partitions, if an edit has changed them.
 */
export function logicalVertex(vertex, { columns }, shift) {
  const narrow = logicalColumns(columns);
  const lines = [
    ...lettered(vertex.name, narrow, 'name'),
    ...lettered(kindOf(vertex), narrow, 'count'),
    ...lettered(windowOf(vertex), narrow, 'note'),
  ];
  const { width, height } = sizeOf(lines);
  const counter = vertex.kind !== 'source';
  return {
    lines,
    counter,
    shift,
    width: Math.max(
      92,
      width + INSET,
      2 * COUNT_ROW + (shift ? serifWidthOf(shift) : widthOf([count(vertex.partitions)])) + PAD,
    ),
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
      .flatMap((line) => lettered(line, narrow + 3, edge.condition ? 'count' : 'note')),
    ...lettered(edge.onFull === 'discardLatest' ? 'lost when full' : '', narrow, 'note'),
  ];
  return { lines, ...sizeOf(lines) };
}

/**
 * A vertex's slots over its replicas. A source's bucket hangs above it, and a sink's below.
 * @param {Pipeline} plan
 * @param {PipelineVertex} vertex
 * @param {Style} style
 * @param {string} [shift] Its replicas, if an edit has changed them.
 */
export function physicalVertex(plan, vertex, style, shift) {
  const { buffers, partitions, replicas, kind } = vertex;
  // Names that are equally long break alike, so one for each number of digits stands for all.
  const samples = buffers.length > 0 ? [buffers[0].name] : partitions < 0 ? ['?'] : [];
  for (let i = 10; i < buffers.length; i *= 10) samples.push(buffers[i].name);
  const sizes = samples.map((sample) => rowSize(nameLines(plan, sample, style.columns), style));
  const slot = {
    width: Math.max(0, ...sizes.map(({ width }) => width)),
    height: Math.max(0, ...sizes.map(({ height }) => height)),
  };
  const slots =
    buffers.length > MAX_SLOTS ? 3 * slot.height + 2 * TETHER : Math.max(1, buffers.length) * slot.height;

  const name = wrap(vertex.name, style.columns);
  const pods = shift ? `${shift} replicas` : counted(replicas, 'replica');
  const inline = widthOf(name) + INSET + serifWidthOf(pods);
  const podsBeside = name.length === 1 && inline <= Math.max(style.columns * CHAR, READING);
  const title = podsBeside ? inline : Math.max(widthOf(name), serifWidthOf(pods));
  // A reduce tells of its windows too, and of what holds them back.
  const readings = !style.live ? 0 : (kind === 'reduce' ? 3 : 1) - Number(style.beside);
  const body = (name.length + Number(!podsBeside) + readings) * LINE + 2 * PAD;
  const needs = !style.live ? title : style.beside ? title + READING : Math.max(title, READING);

  const tag = tagOf(plan, vertex.bucket, style);
  const hanging = tag ? tag.height + TETHER : 0;
  return {
    name,
    pods,
    podsBeside,
    slot: slot.height,
    slots,
    tag,
    width: Math.max(slot.width, needs + 2 * INSET, tag?.width ?? 0),
    height: slots + body,
    above: kind === 'source' ? hanging : 0,
    below: kind === 'source' ? 0 : hanging,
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
  return {
    tag,
    note,
    width: Math.max(tag?.width ?? 0, serifWidthOf(note)),
    height: (tag?.height ?? 0) + (note ? LINE : 0),
  };
}
