// The inspector: the real names of whatever is selected, the reason for each, and its part in the run.

import { h } from 'preact';
import { selection } from '../state/selection.js';
import { Fact, factList, InspectorFrame, Part } from '../ui/facts.js';
import { Fold } from '../ui/fold.js';
import { count, counted, seconds } from '../ui/format.js';
import { arrow, conditionOf, kindOf, partitioningOf, spanOf, watermarkOf, windowOf } from './labels.js';
import { findPart } from './parts.js';
import { planned } from './state.js';
import { FigureTables } from './tables.js';
import { moment } from './timeline/replay.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Pipeline, PipelineBucket, PipelineBuffer, PipelineEdge, PipelineVertex, Step, StreamBucket, StreamWindow } from '../../build/engine.js' */
/** @import { Moment } from './parts.js' */

/** @type {(name: string, value: string) => ComponentChild} */
const fact = (name, value) => h(Fact, { name, value });

/** @type {(name: string, value: string, steps: Step[] | null, open?: boolean) => ComponentChild} */
const reasoned = (name, value, steps, open) => h(Fact, { name, value, steps, open, question: 'Why?' });

/** @type {(steps: Step[] | null, rule: string) => Step[]} */
const stepsOf = (steps, rule) => steps?.filter((step) => step.rule === rule) ?? [];

/** @type {(now: Moment, ...children: ComponentChild[]) => ComponentChild} */
const atPlayhead = ({ state }, ...children) =>
  h(Part, { kind: 'Run', title: `at ${seconds(state.time)}` }, ...children);

/** @param {StreamWindow | undefined} window */
const holdback = (window) =>
  window?.heldBy &&
  h(
    'p',
    { class: window.heldBy.never ? 'error' : undefined },
    `The window from ${spanOf(window)} is open. ${window.heldBy.text}`,
  );

/** @type {(bucket: PipelineBucket | undefined) => ComponentChild} */
const bucketFact = (bucket) => bucket && reasoned('Bucket', bucket.name, bucket.why, true);

/** @type {(bucket: StreamBucket | undefined) => ComponentChild} */
const published = (bucket) =>
  bucket && fact('Watermark in the bucket', watermarkOf(bucket) + (bucket.idle ? ', idle' : ''));

/** @param {Pipeline} plan */
function planFacts({ edges, buffers, buckets, name, namespace, watermark, why = [] }) {
  // A pipeline has some of each, so an empty list is one that an exercise hides.
  const [shownBuffers, shownBuckets] = [buffers, buckets].map((names) => count(names.length || -1));
  return factList(
    'Details',
    'The whole plan',
    // Each edge has a bucket, so this count is a part of that answer.
    h(Fact, {
      name: 'Edges',
      value: count(buckets.length > 0 ? edges.length : -1),
      steps: stepsOf(why, 'edges'),
    }),
    h(Fact, { name: 'Buffers', topic: 'buffers', value: shownBuffers, steps: stepsOf(why, 'buffers') }),
    h(Fact, { name: 'Buckets', topic: 'buckets', value: shownBuckets, steps: stepsOf(why, 'buckets') }),
    fact('Pipeline', name),
    fact('Namespace', namespace),
    watermark.disabled ? fact('Watermarks', 'disabled') : fact('maxDelay', seconds(watermark.maxDelay)),
    watermark.idleSource && fact('A source is idle after', seconds(watermark.idleSource.threshold)),
    h('p', { class: 'hint' }, 'Select a buffer, a bucket, a vertex or an edge to see why it is there.'),
  );
}

/** @type {(vertex: PipelineVertex, now: Moment | null) => ComponentChild} */
function vertexFacts(vertex, now) {
  const { name, why, generator, groupBy } = vertex;
  const ran = now?.vertices.get(name);
  return factList(
    'Vertex',
    name,
    now &&
      ran &&
      atPlayhead(
        now,
        fact('Read', count(ran.read)),
        vertex.kind === 'sink'
          ? fact('Delivered', count(ran.processed))
          : fact('Passed on', count(ran.forwarded)),
        ran.drops.map((drop) => fact(`Dropped: ${drop.text}`, count(drop.count))),
        groupBy && fact('Held in windows', count(ran.held)),
        !!ran.late && fact('Flagged late', count(ran.late)),
        !!ran.unread && fact('Waiting outside', count(ran.unread)),
        !!ran.skipped && fact('Ticks missed', count(ran.skipped)),
        ran.stalledOn && fact('Stalled on', ran.stalledOn),
        fact('Watermark', watermarkOf(ran)),
        published(now.vertexBuckets.get(name)),
        holdback(now.stuck.find((window) => window.vertex === name) ?? now.open.get(name)?.[0]),
        ran.standIn && h('p', { class: 'hint' }, ran.standIn),
      ),
    reasoned('Kind', kindOf(vertex), stepsOf(why, 'kind')),
    groupBy && [fact('Window', windowOf(vertex)), fact('allowedLateness', seconds(groupBy.allowedLateness))],
    generator && fact('Makes', `${counted(generator.rpu, 'message')} every ${seconds(generator.duration)}`),
    h(Fact, {
      name: 'Buffers',
      value: count(vertex.partitions < 0 ? -1 : vertex.buffers.length),
      steps: stepsOf(why, 'partitions'),
    }),
    h(Fact, { name: 'Replicas', value: count(vertex.replicas), steps: stepsOf(why, 'replicas') }),
    bucketFact(vertex.bucket),
  );
}

/** @type {(vertex: PipelineVertex, buffer: PipelineBuffer, now: Moment | null) => ComponentChild} */
function bufferFacts({ name, limits }, buffer, now) {
  const ran = now?.buffers.get(buffer.name);
  return factList(
    'Buffer',
    `Partition ${count(buffer.partition)} of ${name}`,
    now &&
      ran &&
      atPlayhead(
        now,
        fact('Fill', `${count(ran.fill)} of ${count(ran.capacity)}`),
        fact('Peak', count(ran.peak)),
        fact('Written', count(ran.written)),
        fact('Unread', count(ran.unread)),
        fact('Watermark fetched', watermarkOf(ran)),
      ),
    reasoned('Name', buffer.name, buffer.why, true),
    fact('bufferMaxLength', count(limits.bufferMaxLength)),
    fact('bufferUsageLimit', `${count(limits.bufferUsageLimit)}%`),
  );
}

/** @type {(plan: Pipeline, edge: PipelineEdge, now: Moment | null) => ComponentChild} */
function edgeFacts(plan, edge, now) {
  const index = plan.edges.indexOf(edge);
  const ran = now?.state.edges[index];
  const picking = stepsOf(edge.why, 'partitioning');
  return factList(
    'Edge',
    arrow(edge),
    now &&
      ran &&
      atPlayhead(
        now,
        fact('Written', count(ran.written)),
        ran.discarded > 0 && fact('Lost to a full buffer', count(ran.discarded)),
        ran.waiting > 0 && fact('Waiting', count(ran.waiting)),
        ran.stalled > 0 && fact('Stalled for', seconds(ran.stalled)),
        published(now.edgeBuckets.get(index)),
        holdback(now.stuck.find(({ vertex, heldBy }) => vertex === edge.to && heldBy?.input === edge.from)),
      ),
    bucketFact(edge.bucket),
    edge.name && reasoned('Name', edge.name, stepsOf(edge.why, 'name')),
    reasoned('Takes', conditionOf(edge), stepsOf(edge.why, 'condition')),
    picking.length > 0 && reasoned('Picks a buffer', partitioningOf(plan, edge) || 'the only one', picking),
    reasoned('onFull', edge.onFull, stepsOf(edge.why, 'on-full')),
  );
}

export function Inspector() {
  const [plan, now] = [planned.value?.plan, moment.value];
  if (!plan) return h(InspectorFrame, null);
  const { vertex, edge, buffer } = findPart(plan, selection.value);
  return h(
    InspectorFrame,
    null,
    vertex && (buffer ? bufferFacts(vertex, buffer, now) : vertexFacts(vertex, now)),
    edge && edgeFacts(plan, edge, now),
    !vertex && !edge && planFacts(plan),
    h(Fold, { title: 'The figure as a table', name: 'as-table' }, h(FigureTables, { plan, moment: now })),
  );
}
