// One task's TaskSpec, under Tez's own names for its parts.

import { Fragment, h } from 'preact';
import { useAnswer } from '../engine/use-answer.js';
import { count } from '../format.js';
import { Fact, JavaName } from './why.js';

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
        h(JavaName, { name: input.inputClass }),
        h('p', null, input.summary),
        h(Fact, { name: 'physicalEdgeCount', value: count(input.physicalEdgeCount), steps: input.why }),
      ),
    ),
    spec.groupInputSpecs.map((group) =>
      part(
        'GroupInputSpec',
        group.groupName,
        h(JavaName, { name: group.mergedInputClass }),
        h('p', null, `Merges the inputs from ${group.groupVertices.join(', ')}.`),
      ),
    ),
    spec.outputSpecs.map((output) =>
      part(
        'OutputSpec',
        `to ${output.destinationVertexName}`,
        h(JavaName, { name: output.outputClass }),
        h('p', null, output.summary),
        h(Fact, { name: 'physicalEdgeCount', value: count(output.physicalEdgeCount), steps: output.why }),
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
