// A large DAG as an overview of its logical plan, with the physical plan of the selection beside it.

import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { useStableCallback } from '../../diagram/memo.js';
import { Aside, drawStepButtons } from '../../diagram/overview/aside.js';
import { drawKey, drawNotes, drawOverview } from '../../diagram/overview/draw.js';
import { selectWithin } from '../../diagram/overview/subject.js';
import { boxInOverview, useOverviewLayout } from '../../diagram/overview/use-overview.js';
import { count, counted } from '../../ui/format.js';
import {
  differsFromRun,
  isDeclared,
  isEstimated,
  observedOf,
  routerOf,
  tasksOf,
  yamlName,
} from '../labels.js';
import { describeTarget, findTarget } from '../targets.js';
import { drawPhysical } from './draw/physical.js';
import { Progress } from './draw/progress.js';
import { neighbourhood, subjectOf } from './focus.js';
import { layOutPhysical } from './layout/layout.js';
import { OVERVIEW_PAGE, pageFor, pagesOf } from './pages.js';
import { detailsOf } from './windows.js';

/** @import { Arrangement } from '../../diagram/overview/arrange.js' */
/** @import { Arrow, Node, Stroke } from '../../diagram/overview/draw.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Picture, PictureProps } from './figure.js' */
/** @import { Page } from './pages.js' */
/** @import { DagScene, Edge, Plan, Vertex } from './types.js' */

/** @type {Record<string, Stroke>} */
const STROKES = { SCATTER_GATHER: 'solid', BROADCAST: 'dashed', ONE_TO_ONE: 'dotted', CUSTOM: 'chain' };

/** @type {(vertex: Vertex, showsObserved: boolean) => boolean} */
const isObserved = (vertex, showsObserved) => showsObserved && vertex.observed !== undefined;

/** @type {(vertex: Vertex, offPage: number, observed: boolean) => Node} */
const nodeOf = (vertex, offPage, observed) => ({
  name: vertex.name,
  suffix: offPage > 0 ? '…' : '',
  count: observed
    ? `●${count(vertex.observed ?? 0)}`
    : (isEstimated(vertex) ? '≈' : '') + count(vertex.parallelism),
  title: [`${vertex.name}: ${tasksOf(vertex)}`, observedOf(vertex)].filter(Boolean).join(' predicted, '),
  path: vertex.path,
  weight: vertex.weight,
  unknown: !observed && (vertex.parallelism < 0 || vertex.dynamic),
});

/** @type {(edge: Edge) => Arrow} */
const arrowOf = (edge) => ({
  stroke: STROKES[edge.movement],
  title: `${edge.from} → ${edge.to}, ${routerOf(edge) || yamlName(edge.movement)}: ${edge.summary}`,
  path: edge.path,
  weight: edge.weight,
});

/** @type {(plan: Plan, page: Page, showsObserved: boolean) => {graph: Page, nodes: Record<number, Node>, arrows: Record<number, Arrow>}} */
const contentOf = (plan, page, showsObserved) => ({
  graph: page,
  nodes: Object.fromEntries(
    page.vertices.map((v) => {
      const vertex = plan.vertices[v];
      return [v, nodeOf(vertex, page.offPage.get(v) ?? 0, isObserved(vertex, showsObserved))];
    }),
  ),
  arrows: Object.fromEntries(page.edges.map(({ edge }) => [edge, arrowOf(plan.edges[edge])])),
});

/** @type {(props: PictureProps, isShown: boolean) => Picture | null} */
export function useOverview(props, isShown) {
  const { plan, space, selection, showsObserved } = props;
  const page = isShown ? pageFor(plan, selection, OVERVIEW_PAGE) : null;
  const content = useMemo(() => page && contentOf(plan, page, showsObserved), [plan, page, showsObserved]);
  const overview = useOverviewLayout(content, space, selection !== null);
  if (!page || !content || !overview) return null;

  const { layout, arrangement } = overview;
  const vertices = layout.vertices.map((placed) => ({ ...placed, vertex: plan.vertices[placed.index] }));
  const edges = layout.edges.map((placed) => ({ ...placed, edge: plan.edges[placed.index] }));
  return {
    page,
    pages: pagesOf(plan, OVERVIEW_PAGE),
    parts: { axes: layout.axes, vertices, edges },
    drawing: {
      width: layout.width,
      height: layout.height,
      variant: `overview ${page.index} ${layout.axes.down}`,
    },
    region: arrangement.overview,
    boxOf: (target) => boxInOverview(layout, plan, target),
    legend: drawLegend(props, page),
    draw: (scene) => [drawOverview(layout, content, scene), scene.phases && h(Progress, { vertices })],
    drawAside: (scene) => arrangement.side && h(Focus, { ...props, arrangement, scene }),
  };
}

/** @type {(props: PictureProps, page: Page) => import('preact').ComponentChild} */
function drawLegend({ plan: { vertices, edges }, overlay, showsObserved }, page) {
  const movements = Object.keys(STROKES).filter((movement) =>
    edges.some((edge) => edge.movement === movement),
  );
  const notes = [
    [...vertices, ...edges].some(({ weight }) => weight)
      ? 'Heavy lines: most tasks or connections.'
      : 'Numbers are tasks.',
    overlay && 'Bars: tasks done, working and waiting.',
    vertices.some((vertex) => isObserved(vertex, showsObserved)) && '● is observed.',
    vertices.some(isEstimated) && '≈ is an estimate.',
    vertices.some((vertex) => vertex.dynamic && !isObserved(vertex, showsObserved)) &&
      'A dashed box may change in the run.',
    [...page.offPage.values()].some(Boolean) && '… continues on another page.',
  ];
  return h(
    'p',
    { class: 'fig-legend' },
    movements.map((movement) => [drawKey(STROKES[movement], yamlName(movement)), ' ']),
    drawNotes(notes),
  );
}

/** @param {PictureProps & {arrangement: Arrangement, scene: DagScene}} props */
function Focus({ plan, space, selection, changed, arrangement, scene, showsObserved }) {
  const subject = subjectOf(plan, selection);
  const found = findTarget(plan, subject);
  const onSelect = useStableCallback(selectWithin(subject, scene.onSelect));
  if (!found) return null;

  const { whole, sides, omitted } = neighbourhood(plan, subject);
  const details = detailsOf(plan, whole);
  // Pointing at a part that is not drawn here must not fade all that is.
  const highlighted = scene.trail || isOn(plan, whole, scene.focus) ? scene.highlighted : null;
  /** @type {import('../../diagram/overview/aside.js').AsideProps['draw']} */
  function draw({ width }) {
    /** @param {Page} page */
    const layOut = (page) => layOutPhysical(plan, page, { width, changed, details });
    const together = layOut(whole);
    const layouts = together.axes.tight && sides.length > 1 ? sides.map(layOut) : [together];
    return layouts.map((layout) => ({
      width: layout.width,
      height: layout.height,
      label:
        layout.edges.map(({ index }) => describeTarget(plan, { kind: 'edge', edge: index })).join(' ') ||
        describeTarget(plan, subject),
      content: drawPhysical(layout, { ...scene, axes: layout.axes, highlighted, onSelect }),
    }));
  }

  return h(Aside, {
    space,
    arrangement,
    title: 'from' in found ? `${found.from} → ${found.to}` : found.name,
    note:
      showsObserved && whole.vertices.some((v) => differsFromRun(plan.vertices[v]))
        ? 'with the predicted counts'
        : noteOn(found, selection, omitted),
    buttons:
      selection && 'parallelism' in found && isDeclared(found) && drawStepButtons(found.name, scene, 'task'),
    draw,
  });
}

/** @type {(plan: Plan, page: Page, target: Target | null) => boolean} */
function isOn(plan, { vertices, edges }, target) {
  if (!target) return false;
  if (target.kind === 'edge') return edges.some(({ edge }) => edge === target.edge);
  if (target.kind === 'group') return edges.some(({ edge }) => plan.edges[edge].group === target.group);
  return vertices.some((vertex) => plan.vertices[vertex].name === target.vertex);
}

/** @type {(found: NonNullable<ReturnType<typeof findTarget>>, selection: Target | null, omitted: number) => string} */
function noteOn(found, selection, omitted) {
  if (!selection) return 'Select any vertex or edge to see its tasks.';
  if (omitted > 0) return `${counted(omitted, 'more edge')}: select one to see it.`;
  if ('from' in found) return routerOf(found) || yamlName(found.movement);
  return 'members' in found
    ? 'A vertex group'
    : found.input
      ? `reads ${found.input.name}`
      : 'with its neighbours';
}
