import { h } from 'preact';
import { LinkedTable } from '../../diagram/linked-table.js';
import { point, select, selection } from '../../state/selection.js';
import { showWhy } from '../../state/why.js';
import { between, count } from '../../ui/format.js';
import { changed } from '../compare.js';
import { forecastText, isEstimated, observedOf, routerOf, yamlName } from '../labels.js';

/**
 * What the figure shows, as tables.
 * @param {{plan: import('./types.js').Plan}} props
 */
export function FigureTable({ plan }) {
  const linked = { selection: selection.value, onSelect: select, onHover: point, onWhy: showWhy };
  const hasNotes = plan.vertices.some(
    ({ dynamic, input, observed }) => dynamic || input || observed !== undefined,
  );
  return h(
    'div',
    { class: 'fig-tables' },
    h(LinkedTable, {
      ...linked,
      caption: 'Vertices',
      columns: [
        { title: 'Vertex' },
        { title: 'Tasks', topic: 'tasks' },
        ...(hasNotes ? [{ title: 'Notes' }] : []),
      ],
      length: plan.vertices.length,
      row: (i) => {
        const vertex = plan.vertices[i];
        const { name, parallelism, input } = vertex;
        const notes = [
          observedOf(vertex),
          input && `reads ${input.name}`,
          isEstimated(vertex) && 'an estimate',
          forecastText(vertex),
        ];
        const cells = [count(parallelism), ...(hasNotes ? [notes.filter(Boolean).join(', ')] : [])];
        return { target: { kind: 'vertex', vertex: name }, name, cells, changes: changed.value?.get(vertex) };
      },
    }),
    h(LinkedTable, {
      ...linked,
      caption: 'Groups',
      columns: [{ title: 'Group' }, { title: 'Members' }],
      length: plan.groups.length,
      row: (i) => {
        const { name, members } = plan.groups[i];
        return { target: { kind: 'group', group: name }, name, cells: [members.join(', ')] };
      },
    }),
    h(LinkedTable, {
      ...linked,
      caption: 'Edges',
      columns: [
        { title: 'Edge' },
        { title: 'Movement' },
        { title: 'Outputs per source', topic: 'outputs' },
        { title: 'Inputs per destination', topic: 'inputs' },
        { title: 'Connections', topic: 'connections' },
      ],
      length: plan.edges.length,
      row: (i) => {
        const edge = plan.edges[i];
        const movement = routerOf(edge) || yamlName(edge.movement);
        return {
          target: { kind: 'edge', edge: i },
          name: `${edge.from} → ${edge.to}${edge.group ? ` (via ${edge.group})` : ''}`,
          changes: changed.value?.get(edge),
          cells: [movement, between(edge.outputs), between(edge.inputs), count(edge.connections)],
        };
      },
    }),
  );
}
