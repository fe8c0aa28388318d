// Display text for the parts of a pipeline.

/** @import { Pipeline, PipelineEdge, PipelineVertex, StreamWindow } from '../../build/engine.js' */
/** @import { Target } from '../state/target.js' */
import { counted, seconds } from '../ui/format.js';
import { findPart } from './parts.js';

const PARTITIONINGS = new Map([
  ['key', 'by key'],
  ['id', 'by id'],
  ['round-robin', 'round robin'],
]);
const MAX_TAGS = 3;

/** @param {PipelineVertex} vertex */
export function kindOf({ kind, groupBy, generator, ordered }) {
  if (groupBy) return groupBy.keyed ? 'keyed reduce' : 'reduce';
  if (generator) return 'generator source';
  return ordered ? `ordered ${kind}` : kind;
}

/** @param {PipelineVertex} vertex */
export function windowOf({ groupBy }) {
  if (!groupBy) return '';
  const { window, length = 0, slide = 0, timeout = 0 } = groupBy;
  if (window === 'fixed') return `fixed ${seconds(length)}`;
  if (window === 'sliding') return `sliding ${seconds(length)}, every ${seconds(slide)}`;
  return `${window}, timeout ${seconds(timeout)}`;
}

/** @param {PipelineEdge} edge */
export function conditionOf({ condition }) {
  if (!condition) return 'every message';
  const { operator, tags } = condition;
  const listed = [...tags.slice(0, MAX_TAGS), ...(tags.length > MAX_TAGS ? ['…'] : [])];
  return operator === 'not' ? `unless ${listed.join(' or ')}` : `if ${listed.join(` ${operator} `)}`;
}

/**
 * How an edge picks a buffer. Empty if there is only one, or an exercise hides their number.
 * @param {Pipeline} plan
 * @param {PipelineEdge} edge
 */
export function partitioningOf(plan, { to, partitioning }) {
  const reader = plan.vertices.find(({ name }) => name === to);
  return reader && reader.partitions > 1 ? (PARTITIONINGS.get(partitioning) ?? partitioning) : '';
}

/** @param {{from: string, to: string}} edge */
export const arrow = ({ from, to }) => `${from} → ${to}`;

/** @param {{watermark?: number | bigint} | undefined} owner */
export const watermarkOf = (owner) => (owner?.watermark === undefined ? 'none' : seconds(owner.watermark));

/** @param {StreamWindow} window */
export const spanOf = ({ start, end }) => `${seconds(start)} to ${seconds(end)}`;

/**
 * Describes a target for a screen reader.
 * @param {Pipeline} plan
 * @param {Target | null} target
 */
export function describe(plan, target) {
  const { vertex, edge, buffer } = findPart(plan, target);
  if (buffer) return `Buffer ${buffer.name}.`;
  const bucket = (vertex ?? edge)?.bucket;
  const tag = bucket ? ` Bucket ${bucket.name}.` : '';
  if (edge) return `Edge from ${edge.from} to ${edge.to}: ${edge.summary}.${tag}`;
  if (!vertex) return '';
  const size = vertex.partitions < 0 ? 'buffers hidden' : counted(vertex.buffers.length, 'buffer');
  return `Vertex ${[vertex.name, kindOf(vertex), windowOf(vertex), size].filter(Boolean).join(', ')}.${tag}`;
}
