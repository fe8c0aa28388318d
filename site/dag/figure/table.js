import { h } from 'preact';
import { LinkedTable } from '../../diagram/linked-table.js';
import { between, count } from '../../ui/format.js';
import { isEstimated, outlook, routerOf, yamlName } from '../labels.js';

/** @import { Pointing } from '../../diagram/linked-table.js' */
/** @import { Changed } from '../compare.js' */
/** @import { Plan } from './types.js' */

/**
 * What the figure shows, as tables.
 * @param {Pointing & {plan: Plan, changed?: Changed}} props
 */
export function FigureTable({ plan, changed, ...pointing }) {
  const noted = plan.vertices.some(({ dynamic, input }) => dynamic || input);
  return h(
    'div',
    { class: 'fig-tables' },
    h(LinkedTable, {
      ...pointing,
      caption: 'Vertices',
      columns: [
        { title: 'Vertex' },
        { title: 'Tasks', topic: 'tasks' },
        ...(noted ? [{ title: 'Notes' }] : []),
      ],
      length: plan.vertices.length,
      row: (i) => {
        const { name, parallelism, input } = plan.vertices[i];
        const doubt = isEstimated(plan.vertices[i]) && 'an estimate';
        const notes = [input && `reads ${input.name}`, doubt, outlook(plan.vertices[i])]
          .filter(Boolean)
          .join(', ');
        return {
          target: { kind: 'vertex', vertex: name },
          name,
          shifts: changed?.get(plan.vertices[i]),
          cells: [count(parallelism), ...(noted ? [notes] : [])],
        };
      },
    }),
    h(LinkedTable, {
      ...pointing,
      caption: 'Groups',
      columns: [{ title: 'Group' }, { title: 'Members' }],
      length: plan.groups.length,
      row: (i) => {
        const { name, members } = plan.groups[i];
        return { target: { kind: 'group', group: name }, name, cells: [members.join(', ')] };
      },
    }),
    h(LinkedTable, {
      ...pointing,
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
        return {
          target: { kind: 'edge', edge: i },
          name: `${edge.from} → ${edge.to}${edge.group ? ` (via ${edge.group})` : ''}`,
          shifts: changed?.get(edge),
          cells: [
            routerOf(edge) || yamlName(edge.movement),
            between(edge.outputs),
            between(edge.inputs),
            count(edge.connections),
          ],
        };
      },
    }),
  );
}
