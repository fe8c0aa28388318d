// One task's TaskSpec, under Tez's own names for its parts.

import { h } from 'preact';
import { useAnswer } from '../../engine/use-answer.js';
import { Fact, JavaName, Part } from '../../ui/facts.js';
import { count, place } from '../../ui/format.js';
import { plan } from '../state.js';

/** @param {{source: {text: string}, vertex: string, task: number}} props */
export function TaskSpec({ source, vertex, task }) {
  const { result: spec, error } = useAnswer('task', source, { vertex, task });
  if (error) return h('p', { class: 'note' }, error.message);
  if (!spec) return null;
  return [
    h(Fact, { name: 'taskIndex', value: count(spec.taskIndex), term: 'task' }),
    h(Fact, {
      name: 'vertexParallelism',
      value: count(spec.vertexParallelism),
      topic: 'tasks',
      term: 'parallelism',
      steps: plan.value?.vertices.find(({ name }) => name === vertex)?.why,
    }),
    spec.rootInput &&
      h(
        Part,
        { kind: 'Root input', title: spec.rootInput.name, term: 'root-input' },
        h('p', null, spec.rootInput.summary),
        h(Fact, { name: 'TaskLocationHint', value: place(spec.rootInput.hint), term: 'location-hint' }),
      ),
    spec.inputSpecs.map((input) =>
      h(
        Part,
        { kind: 'InputSpec', title: `from ${input.sourceVertexName}`, term: 'inputspec' },
        h(JavaName, { name: input.inputClass }),
        h('p', null, input.summary),
        h(Fact, {
          name: 'physicalEdgeCount',
          value: count(input.physicalEdgeCount),
          term: 'physical-input',
          steps: input.why,
        }),
      ),
    ),
    spec.groupInputSpecs.map((group) =>
      h(
        Part,
        { kind: 'GroupInputSpec', title: group.groupName, term: 'groupinputspec' },
        h(JavaName, { name: group.mergedInputClass }),
        h('p', null, `Merges the inputs from ${group.groupVertices.join(', ')}.`),
      ),
    ),
    spec.outputSpecs.map((output) =>
      h(
        Part,
        { kind: 'OutputSpec', title: `to ${output.destinationVertexName}`, term: 'outputspec' },
        h(JavaName, { name: output.outputClass }),
        h('p', null, output.summary),
        h(Fact, {
          name: 'physicalEdgeCount',
          value: count(output.physicalEdgeCount),
          term: 'physical-output',
          steps: output.why,
        }),
      ),
    ),
    spec.taskConf &&
      h(
        Part,
        { kind: 'taskConf', title: 'settings' },
        Object.entries(spec.taskConf).map(([name, value]) => h(Fact, { name, value: String(value) })),
      ),
  ];
}
