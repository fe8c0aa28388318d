// The inspector: Numaflow's names for the selected part, the reason for each, and its state in the run.

import { h } from 'preact';
import { selection } from '../state/selection.js';
import { Fact, factList, InspectorFrame, Part } from '../ui/facts.js';
import { Fold } from '../ui/fold.js';
import { count, counted, seconds } from '../ui/format.js';
import { arrow, conditionOf, kindOf, partitioningOf, spanOf, watermarkOf, windowOf } from './labels.js';
import { findPart, windowHeldBy } from './parts.js';
import { planned } from './state.js';
import { FigureTables } from './tables.js';
import { moment } from './timeline/replay.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Pipeline, PipelineBucket, PipelineBuffer, PipelineEdge, PipelineVertex, Step, StreamBucket, StreamWindow } from '../../build/engine.js' */
/** @import { Moment } from './parts.js' */

/** @type {(name: string, value: string, term?: string) => ComponentChild} */
const fact = (name, value, term) => h(Fact, { name, value, term });

/** @type {(name: string, value: string, steps: Step[] | null, open?: boolean) => ComponentChild} */
const explainedFact = (name, value, steps, open) => h(Fact, { name, value, steps, open, question: 'Why?' });

/** @type {(steps: Step[] | null, rule: string) => Step[]} */
const stepsOf = (steps, rule) => steps?.filter((step) => step.rule === rule) ?? [];

/** @type {(now: Moment, ...children: ComponentChild[]) => ComponentChild} */
const atPlayhead = ({ state }, ...children) =>
  h(Part, { kind: 'Run', title: `at ${seconds(state.time)}` }, ...children);

/** @param {StreamWindow | undefined} window */
const openWindowNote = (window) =>
  window?.heldBy &&
  h(
    'p',
    { class: window.heldBy.never ? 'error' : undefined },
    `The window from ${spanOf(window)} is open. ${window.heldBy.text}`,
  );

/** @type {(bucket: PipelineBucket | undefined) => ComponentChild} */
const bucketFact = (bucket) =>
  bucket &&
  h(Fact, {
    name: 'Bucket',
    term: 'bucket',
    value: bucket.name,
    steps: bucket.why,
    open: true,
    question: 'Why?',
  });

/** @type {(bucket: StreamBucket | undefined) => ComponentChild} */
const bucketWatermark = (bucket) =>
  bucket && fact('Watermark in the bucket', watermarkOf(bucket) + (bucket.idle ? ', idle' : ''), 'watermark');

/** @param {Pipeline} plan */
function planFacts({ edges, buffers, buckets, name, namespace, watermark, why = [] }) {
  // Every pipeline has buffers and buckets, so an empty list means that an exercise hides it.
  const [shownBuffers, shownBuckets] = [buffers, buckets].map((names) => count(names.length || -1));
  // Each edge has a bucket, so the edge count would give away part of a hidden bucket count.
  const shownEdges = count(buckets.length > 0 ? edges.length : -1);
  return factList(
    'Details',
    'The whole plan',
    h(Fact, { name: 'Edges', term: 'edge', value: shownEdges, steps: stepsOf(why, 'edges') }),
    h(Fact, {
      name: 'Buffers',
      term: 'buffer',
      topic: 'buffers',
      value: shownBuffers,
      steps: stepsOf(why, 'buffers'),
    }),
    h(Fact, {
      name: 'Buckets',
      term: 'bucket',
      topic: 'buckets',
      value: shownBuckets,
      steps: stepsOf(why, 'buckets'),
    }),
    fact('Pipeline', name, 'pipeline'),
    fact('Namespace', namespace, 'namespace'),
    watermark.disabled ? fact('Watermarks', 'disabled') : fact('maxDelay', seconds(watermark.maxDelay)),
    watermark.idleSource &&
      fact('A source is idle after', seconds(watermark.idleSource.threshold), 'idle-source'),
    h('p', { class: 'hint' }, 'Select a buffer, a bucket, a vertex or an edge to see why it is there.'),
  );
}

/** @type {(vertex: PipelineVertex, now: Moment | null) => ComponentChild} */
function vertexFacts(vertex, now) {
  const { name, why, generator, groupBy } = vertex;
  const ran = now?.vertices.get(name);
  const buffers = count(vertex.partitions < 0 ? -1 : vertex.buffers.length);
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
          : fact('Forwarded', count(ran.forwarded)),
        ran.drops.map((drop) => fact(`Dropped: ${drop.text}`, count(drop.count))),
        groupBy && fact('Held in windows', count(ran.held)),
        !!ran.late && fact('Flagged late', count(ran.late), 'late-data'),
        !!ran.unread && fact('Pending at the source', count(ran.unread)),
        !!ran.skipped && fact('Ticks missed', count(ran.skipped)),
        ran.stalledOn && fact('Stalled on', ran.stalledOn, 'back-pressure'),
        fact('Watermark', watermarkOf(ran), 'watermark'),
        bucketWatermark(now.vertexBuckets.get(name)),
        openWindowNote(now.stuck.find((window) => window.vertex === name) ?? now.open.get(name)?.[0]),
        ran.standIn && h('p', { class: 'hint' }, ran.standIn),
      ),
    explainedFact('Kind', kindOf(vertex), stepsOf(why, 'kind')),
    groupBy && [
      fact('Window', windowOf(vertex), 'window'),
      fact('allowedLateness', seconds(groupBy.allowedLateness)),
    ],
    generator &&
      fact('Generates', `${counted(generator.rpu, 'message')} every ${seconds(generator.duration)}`),
    h(Fact, { name: 'Buffers', term: 'buffer', value: buffers, steps: stepsOf(why, 'partitions') }),
    h(Fact, {
      name: 'Replicas',
      term: 'replica',
      value: count(vertex.replicas),
      steps: stepsOf(why, 'replicas'),
    }),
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
        fact('Watermark fetched', watermarkOf(ran), 'watermark'),
      ),
    explainedFact('Name', buffer.name, buffer.why, true),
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
        bucketWatermark(now.edgeBuckets.get(index)),
        openWindowNote(windowHeldBy(edge, now)),
      ),
    bucketFact(edge.bucket),
    edge.name && explainedFact('Name', edge.name, stepsOf(edge.why, 'name')),
    explainedFact('Forwards', conditionOf(edge), stepsOf(edge.why, 'condition')),
    picking.length > 0 &&
      explainedFact('Picks a buffer', partitioningOf(plan, edge) || 'the only one', picking),
    explainedFact('onFull', edge.onFull, stepsOf(edge.why, 'on-full')),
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
