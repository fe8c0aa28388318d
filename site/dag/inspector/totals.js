// The plan's totals, each with the counts that add up to it.

import { h } from 'preact';
import { Fact } from '../../ui/facts.js';
import { count, counted } from '../../ui/format.js';
import { changed } from '../compare.js';

const MAX_LISTED = 20;

/**
 * @template Part
 * @param {Part[]} parts
 * @param {string} noun
 * @param {(part: Part) => string} describe
 */
function sumOf(parts, noun, describe) {
  const more = parts.length - MAX_LISTED;
  return [
    parts.length > 0
      ? `The sum over every ${noun}. Select one to see its own steps.`
      : `The DAG has no ${noun}.`,
    ...parts.slice(0, MAX_LISTED).map(describe),
    ...(more > 0 ? [`And ${count(more)} more, which the figure’s table lists.`] : []),
  ].map((text) => ({ rule: 'sum', text }));
}

/**
 * The engine's totals leave out counts that are not known until the run.
 * @param {number | bigint} known
 * @param {boolean} partial
 */
function total(known, partial) {
  if (!partial || known < 0) return count(known);
  return known > 0 ? `${count(known)} + ?` : '?';
}

/** @param {{plan: import('../../../build/engine.js').Plan}} props */
export function Totals({ plan }) {
  const changes = changed.value?.get(plan);
  const tasksArePartial = plan.vertices.some(({ parallelism }) => parallelism < 0);
  const connectionsArePartial = plan.edges.some(({ connections }) => connections < 0);
  return [
    h(Fact, {
      name: 'Tasks',
      topic: 'tasks',
      term: 'task',
      value: changes?.tasks ?? total(plan.tasks, tasksArePartial),
      steps: sumOf(plan.vertices, 'vertex', (v) => `${v.name}: ${counted(v.parallelism, 'task')}`),
    }),
    h(Fact, {
      name: 'Connections',
      topic: 'connections',
      term: 'connection',
      value: changes?.connections ?? total(plan.connections ?? -1, connectionsArePartial),
      steps: sumOf(plan.edges, 'edge', (e) => `${e.from} → ${e.to}: ${e.summary}`),
    }),
  ];
}
