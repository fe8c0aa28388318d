import { h } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Frame, Surface } from '../../diagram/frame.js';
import { problemsByPath } from '../../diagram/marks.js';
import { Stepper } from '../../diagram/stepper.js';
import { sameTarget } from '../../state/target.js';
import { EventLayer, eventLayerHeight } from '../events/layer.js';
import { TASKS } from '../labels.js';
import { describeTarget, findTarget } from '../targets.js';
import { drawLegend, drawPageButtons, drawTaskButtons } from './controls.js';
import { drawConnectors } from './draw/connectors.js';
import { drawLogical } from './draw/logical.js';
import { useStableCallback } from './draw/memo.js';
import { drawPhysical } from './draw/physical.js';
import { drawPrediction } from './draw/prediction.js';
import { drawHatching, keysOnPath } from './draw/run.js';
import { counterparts } from './emphasis.js';
import { KEY_HELP, move } from './keys.js';
import { bestAxes, layOut } from './layout/layout.js';
import { firstOn, pageFor } from './pages.js';
import { linksByEdge, routesByEdge } from './windows.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Editing } from '../../diagram/frame.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Prediction } from './draw/prediction.js' */
/** @import { Layout } from './layout/layout.js' */
/** @import { DagScene, Diagnostic, Plan, WindowLinks } from './types.js' */

/** Each frame of an animation repaints the whole figure, so one with more vertices is not animated. */
const MAX_ANIMATED = 12;
/** On a phone the tasks spread to the right, so that space is kept free for them. */
const PHONE_WIDTH = 336;

/**
 * @typedef {object} FigureProps
 * @property {Plan} plan
 * @property {WindowLinks[]} links The engine's answers to `wantedWindows(plan, selection)`.
 * @property {boolean} stale Whether the plan is older than the text.
 * @property {Diagnostic[]} problems
 * @property {Target | null} selection
 * @property {Target | null} hover
 * @property {Prediction | null} prediction
 * @property {import('./draw/run.js').Overlay | null} overlay The state of a run at its playhead.
 * @property {boolean} replaying
 * @property {ComponentChildren} tools
 * @property {ComponentChildren} caption
 * @property {ComponentChildren} comparison
 * @property {(target: Target | null) => void} onSelect
 * @property {(target: Target | null) => void} onHover
 * @property {import('../compare.js').Changed | undefined} changed The numbers to show as "40 → 20".
 * @property {NonNullable<DagScene['onWhy']>} onWhy Called when a number is pressed.
 * @property {Editing & {onCount: (vertex: string, tasks: number) => void}} editing
 */

/**
 * Draws the logical DAG and its physical plan of tasks and connections.
 * @param {FigureProps} props
 */
export const Figure = (props) =>
  h(Frame, { plan: props.plan, stale: props.stale, draw: (space) => h(Drawing, { ...props, space }) });

/** @param {FigureProps & {space: import('../../diagram/space.js').Space}} props */
function Drawing({ plan, space, selection, prediction, editing, changed, onHover, ...props }) {
  const { width } = space;
  const height = space.height - eventLayerHeight.value;
  const page = pageFor(plan, selection);
  // The counts are no dependency, so that changing one never rotates the figure.
  const axes = useMemo(
    () => bestAxes(plan, page, { width, height }),
    [space.shape, page.index, width, height],
  );
  const layout = useMemo(() => layOut(plan, page, width, changed, axes), [plan, page, width, changed, axes]);
  const links = useMemo(() => linksByEdge(plan, props.links), [plan, props.links]);
  const routes = useMemo(() => routesByEdge(plan, props.links), [plan, props.links]);
  const [stepper] = useState(() => new Stepper(TASKS));
  stepper.show(plan);
  /** @type {(vertex: string, by: number) => void} */
  const onStep = (vertex, by) => {
    const tasks = editing.steps ? stepper.press(vertex, by) : undefined;
    if (tasks !== undefined) editing.onCount(vertex, tasks);
  };

  // The selection determines the page, so on a later page deselecting selects that page's first vertex.
  const fallback = page.index > 0 ? firstOn(plan, page) : null;
  /** @param {Target | null} target */
  const onSelect = (target) => props.onSelect(target ?? fallback);

  const focus = findTarget(plan, props.hover) ? props.hover : selection;
  const highlightsFocus = !sameTarget(focus, fallback) && !editing.onPress;
  const onPress = prediction?.onPress ?? editing.onPress;
  const trail = props.overlay?.trail ?? null;
  /** @type {DagScene} */
  const scene = {
    axes: layout.axes,
    links,
    routes,
    selection,
    focus,
    phases: props.overlay?.phases,
    trail,
    highlighted: trail ? keysOnPath(trail) : highlightsFocus ? counterparts(plan, links, focus) : null,
    problems: problemsByPath(props.problems),
    onSelect: useStableCallback(onSelect),
    onHover: useStableCallback(onHover),
    // While the end of a new edge is being picked, the whole box of a vertex selects it.
    onStep: useStableCallback(editing.onPress || !editing.steps ? undefined : onStep),
    onPress: useStableCallback(onPress),
    onWhy: useStableCallback(onPress ? undefined : props.onWhy),
  };

  /** @param {KeyboardEvent} event */
  function actionOf(event) {
    const unmodified = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (unmodified && event.key === '?')
      return () => props.onWhy(selection, selection?.kind === 'edge' ? 'connections' : 'tasks');
    if (!prediction) return editing.actionOf(event);
    return unmodified && event.key === ' ' && selection ? () => prediction.onPress(selection) : undefined;
  }

  return h(
    Surface,
    {
      space,
      drawing: {
        variant: `${page.index} ${axes.down} ${axes.narrow}`,
        width: axes.narrow ? Math.max(layout.width, Math.min(PHONE_WIDTH, width)) : layout.width,
        height: layout.height + eventLayerHeight.value,
      },
      attention: props.replaying || eventLayerHeight.value > 0 ? physicalBox(layout) : undefined,
      still: layout.vertices.length > MAX_ANIMATED,
      label: `The logical DAG and its physical plan. ${plan.summary}`,
      selection,
      boxOf: (target) => boxOf(layout, target),
      describe: () => describeTarget(plan, selection),
      onSelect,
      onHover,
      keys: {
        help: `${KEY_HELP} ${prediction ? 'Space picks a task.' : editing.keyHelp}`,
        actionOf,
        onStep,
        move: (key) => move(key, selection, { plan, layout, links }),
      },
      controls: [
        !onPress && drawTaskButtons(plan, selection, onSelect),
        drawPageButtons(plan, page, onSelect),
      ],
      tools: props.tools,
      notes: [props.comparison, drawLegend(layout, selection), props.caption],
    },
    props.overlay && drawHatching(),
    drawConnectors(layout, scene),
    drawLogical(layout, scene),
    drawPhysical(layout, scene),
    h(EventLayer, { layout }),
    prediction && drawPrediction(layout, prediction),
  );
}

/**
 * @param {Layout} layout
 * @param {Target} target
 */
function boxOf(layout, target) {
  if (target.kind === 'edge') return layout.edges.find((e) => e.index === target.edge)?.label;
  if (target.kind === 'group') return layout.groups.find((g) => g.group.name === target.group)?.box;
  const placed = layout.vertices.find((v) => v.vertex.name === target.vertex);
  return target.kind === 'task' ? placed?.stack.box : placed?.box;
}

/**
 * The part of the figure in which a run is shown: the physical plan, and the application master under it.
 * @param {Layout} layout
 */
function physicalBox({ axes, width, height, physical }) {
  const corner = axes.xy(0, physical.start - 8);
  return { ...corner, width: width - corner.x, height: height + eventLayerHeight.peek() - corner.y };
}
