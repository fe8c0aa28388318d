// One task's TaskSpec, under Tez's own names for its parts.

import { Fragment, h } from 'preact';
import { useAnswer } from '../engine/use-answer.js';
import { className, count } from '../format.js';
import { Fact } from './why.js';

/** @import { ComponentChildren } from 'preact' */

/**
 * @param {string} kind
 * @param {string} title
 * @param {ComponentChildren[]} children
 */
const part = (kind, title, ...children) =>
  h(
    'div',
    { class: 'spec', role: 'group', 'aria-label': `${kind} ${title}` },
    h('h3', null, h('code', null, kind), ` ${title}`),
    ...children,
  );

/** @param {string} name */
const javaClass = (name) => name && h('code', { class: 'source' }, className(name));

/** @param {{source: {text: string}, vertex: string, task: number}} props */
export function TaskSpec({ source, vertex, task }) {
  const { result: spec, error } = useAnswer('task', source, { vertex, task });
  if (error) return h('p', { class: 'note' }, error.message);
  if (!spec) return null;
  return h(
    Fragment,
    null,
    h(Fact, { name: 'taskIndex', value: count(spec.taskIndex) }),
    h(Fact, { name: 'vertexParallelism', value: count(spec.vertexParallelism) }),
    spec.inputSpecs.map((input) =>
      part(
        'InputSpec',
        `from ${input.sourceVertexName}`,
        h('p', null, input.summary),
        h(Fact, { name: 'physicalEdgeCount', value: count(input.physicalEdgeCount), steps: input.why }),
        javaClass(input.inputClass),
      ),
    ),
    spec.groupInputSpecs.map((group) =>
      part(
        'GroupInputSpec',
        group.groupName,
        h('p', null, `Merges the inputs from ${group.groupVertices.join(', ')}.`),
        javaClass(group.mergedInputClass),
      ),
    ),
    spec.outputSpecs.map((output) =>
      part(
        'OutputSpec',
        `to ${output.destinationVertexName}`,
        h('p', null, output.summary),
        h(Fact, { name: 'physicalEdgeCount', value: count(output.physicalEdgeCount), steps: output.why }),
        javaClass(output.outputClass),
      ),
    ),
    spec.taskConf &&
      part(
        'taskConf',
        'settings',
        Object.entries(spec.taskConf).map(([name, value]) => h(Fact, { name, value: String(value) })),
      ),
  );
}
