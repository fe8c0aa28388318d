// A large pipeline as an overview of its logical plan, with the buffers and buckets of the selection beside it.

import { h } from 'preact';
import { Aside, drawStepButtons } from '../../diagram/overview/aside.js';
import { drawBar, drawKey, drawNotes, drawOverview } from '../../diagram/overview/draw.js';
import { busiestVertex, selectWithin, subjectFor } from '../../diagram/overview/subject.js';
import { boxInOverview, useOverviewLayout } from '../../diagram/overview/use-overview.js';
import { vertexTarget } from '../../state/target.js';
import { count, counted } from '../../ui/format.js';
import { arrow, conditionOf, describe, kindOf } from '../labels.js';
import { findPart, windowHeldBy } from '../parts.js';
import { OVERVIEW_PAGE, pageFor, subgraph } from './layout/graph.js';
import { layOut } from './layout/layout.js';
import { isPartitioned } from './layout/shapes.js';
import { drawPhysical } from './physical.js';

/** @import { Pipeline, PipelineEdge, PipelineVertex } from '../../../build/engine.js' */
/** @import { Box } from '../../diagram/layout/axes.js' */
/** @import { Scene } from '../../diagram/marks.js' */
/** @import { Arrangement } from '../../diagram/overview/arrange.js' */
/** @import { Arrow, Node } from '../../diagram/overview/draw.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Moment } from '../parts.js' */
/** @import { Picture, PictureProps } from './figure.js' */

/** How many of a vertex's edges are drawn beside the overview. */
const MAX_FAN = 12;

/** @type {(vertex: PipelineVertex, loops: boolean) => Node} */
const nodeOf = (vertex, loops) => ({
  name: vertex.name,
  suffix: loops ? '↺' : '',
  count: count(vertex.partitions),
  title: `${vertex.name}: ${kindOf(vertex)}, ${counted(vertex.partitions, 'partition')}`,
  path: vertex.path,
  unknown: vertex.partitions < 0,
});

/** @type {(edge: PipelineEdge, moment: Moment | null) => Arrow} */
const arrowOf = (edge, moment) => ({
  stroke: edge.condition ? 'dashed' : 'solid',
  title: `${arrow(edge)}: ${conditionOf(edge)}`,
  path: edge.path,
  alarm: Boolean(moment && windowHeldBy(edge, moment)),
});

/** @type {(props: PictureProps, isShown: boolean) => Picture | null} */
export function useOverview(props, isShown) {
  const { plan, space, selection, moment } = props;
  const page = isShown ? pageFor(plan, selection, OVERVIEW_PAGE) : null;
  const loops = new Set(page?.graph.edges.filter(({ from, to }) => from === to).map(({ from }) => from));
  const content = page && {
    graph: page.graph,
    nodes: Object.fromEntries(page.graph.vertices.map((v) => [v, nodeOf(plan.vertices[v], loops.has(v))])),
    arrows: Object.fromEntries(page.graph.edges.map(({ edge }) => [edge, arrowOf(plan.edges[edge], moment)])),
  };
  const overview = useOverviewLayout(content, space, selection !== null);
  if (!page || !content || !overview) return null;

  const { layout, arrangement } = overview;
  return {
    graph: page.graph,
    axes: layout.axes,
    drawing: {
      width: layout.width,
      height: layout.height,
      variant: `overview ${page.index} ${layout.axes.down}`,
    },
    region: arrangement.overview,
    boxOf: (target) => boxInOverview(layout, plan, target),
    legend: h(
      'p',
      { class: 'fig-legend' },
      drawKey('solid', 'every message'),
      plan.edges.some(({ condition }) => condition) && [' ', drawKey('dashed', 'on a condition')],
      drawNotes([
        'Numbers are partitions.',
        loops.size > 0 && '↺ marks an edge from a vertex to itself.',
        moment && 'A bar shows the fullest buffer.',
        moment && 'A thick red edge holds a window back.',
      ]),
    ),
    draw: (scene) => [
      drawOverview(layout, content, scene),
      moment && layout.vertices.map(({ index, box }) => drawFill(plan.vertices[index], box, moment)),
    ],
    drawAside: (scene) => arrangement.side && h(Focus, { ...props, arrangement, scene }),
  };
}

/** @type {(vertex: PipelineVertex, box: Box, moment: Moment) => import('preact').ComponentChild} */
function drawFill({ buffers }, box, moment) {
  const fullest = buffers.reduce((max, { name }) => {
    const now = moment.buffers.get(name);
    return now ? Math.max(max, Number(now.fill) / Math.max(1, Number(now.capacity))) : max;
  }, 0);
  return fullest > 0 && h('g', { class: 'fig-progress' }, drawBar(box, 1, { working: Math.min(1, fullest) }));
}

/** With nothing selected, it is the vertex with the most edges. @type {(plan: Pipeline, selection: Target | null) => Target} */
function subjectOf(plan, selection) {
  const subject = subjectFor(selection, (target) => Object.values(findPart(plan, target)).some(Boolean));
  if (subject) return subject;
  const { graph } = pageFor(plan, null, OVERVIEW_PAGE);
  return vertexTarget(plan.vertices[busiestVertex(graph, () => 1)].name);
}

/** @param {PictureProps & {arrangement: Arrangement, scene: Scene}} props */
function Focus({ plan, space, selection, moment, changed, arrangement, scene }) {
  const subject = subjectOf(plan, selection);
  const { vertex, edge } = findPart(plan, subject);
  const edges = edge ? [edge] : plan.edges.filter(({ from, to }) => [from, to].includes(vertex?.name ?? ''));
  const shown = edges.slice(0, MAX_FAN);
  const names = new Set([vertex?.name, ...shown.flatMap(({ from, to }) => [from, to])]);
  const graph = subgraph(
    plan,
    ({ name }) => names.has(name),
    (e) => shown.includes(e),
  );
  const omitted = edges.length - shown.length;
  const about = edge ? conditionOf(edge) : vertex && kindOf(vertex);
  const note = omitted > 0 ? `${counted(omitted, 'more edge')}: select one to see it.` : about;

  return h(Aside, {
    space,
    arrangement,
    title: edge ? arrow(edge) : (vertex?.name ?? ''),
    note: selection ? note : 'Select any vertex or edge to see its buffers.',
    buttons: selection && vertex && isPartitioned(vertex) && drawStepButtons(vertex.name, scene, 'partition'),
    draw(size) {
      const layout = layOut(plan, graph, { ...size, live: moment !== null, changed, physicalOnly: true });
      const inside = { ...scene, axes: layout.axes, onSelect: selectWithin(subject, scene.onSelect) };
      const content = drawPhysical(layout, { plan, scene: inside, moment });
      return [{ width: layout.width, height: layout.height, label: describe(plan, subject), content }];
    },
  });
}
