import { h } from 'preact';
import { useState } from 'preact/hooks';
import { Frame, Surface } from '../../diagram/frame.js';
import { problemsByPath } from '../../diagram/marks.js';
import { useStableCallback } from '../../diagram/memo.js';
import { useOverviewChoice } from '../../diagram/overview/use-overview.js';
import { Stepper } from '../../diagram/stepper.js';
import { count } from '../../ui/format.js';
import { describe } from '../labels.js';
import { counterparts } from '../parts.js';
import { fitsInFull, useFullPlan } from './full.js';
import { KEY_HELP, move } from './keys.js';
import { isPartitioned } from './layout/shapes.js';
import { useOverview } from './overview.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Diagnostic, Pipeline } from '../../../build/engine.js' */
/** @import { Editing, SurfaceProps } from '../../diagram/frame.js' */
/** @import { Scene } from '../../diagram/marks.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Moment } from '../parts.js' */
/** @import { Graph } from './layout/graph.js' */

/**
 * @typedef {object} FigureProps
 * @property {Pipeline} plan
 * @property {Moment | null} moment The run at the playhead.
 * @property {boolean} stale Whether the plan is older than the text.
 * @property {Diagnostic[]} problems
 * @property {Target | null} selection
 * @property {Target | null} hover
 * @property {(target: Target | null) => void} onSelect
 * @property {(target: Target | null) => void} onHover
 * @property {(vertex: string, partitions: number) => void} onCount
 * @property {import('../compare.js').Changed | undefined} changed
 * @property {Editing} editing
 * @property {ComponentChildren} tools
 * @property {ComponentChildren} controls
 * @property {ComponentChildren} caption
 * @property {ComponentChildren} comparison
 */

/** @typedef {FigureProps & {space: SurfaceProps['space']}} PictureProps */

/**
 * One of the two ways to draw a pipeline: in full, or as an overview.
 * @typedef {import('../../diagram/frame.js').Picture<Scene> & {graph: Graph, axes: Scene['axes']}} Picture
 */

/** @type {import('../../diagram/stepper.js').Counter<Pipeline['vertices'][number]>} */
const PARTITIONS = { min: 1, read: (v) => v.partitions, allows: isPartitioned };

/**
 * Draws a pipeline's logical plan (vertices and edges) and its physical plan (buffers and buckets).
 * @param {FigureProps} props
 */
export const Figure = (props) =>
  h(Frame, {
    plan: props.plan,
    kind: 'pipe',
    stale: props.stale,
    draw: (space) => h(Drawing, { ...props, space }),
  });

/** @param {PictureProps} props */
function Drawing(props) {
  const { plan, space, selection, onSelect, onHover, editing } = props;
  const { isOverview, toggle } = useOverviewChoice(plan.vertices.length, space, () =>
    fitsInFull(plan, space),
  );
  const [overview, full] = [useOverview(props, isOverview), useFullPlan(props, !isOverview)];
  const picture = /** @type {Picture} */ (overview ?? full);
  const [stepper] = useState(() => new Stepper(PARTITIONS));
  stepper.show(plan);
  /** @type {(vertex: string, by: number) => void} */
  const onStep = (vertex, by) => {
    const partitions = editing.steps ? stepper.press(vertex, by) : undefined;
    if (partitions !== undefined) props.onCount(vertex, partitions);
  };

  const focus = props.hover ?? selection;
  /** @type {Scene} */
  const scene = {
    axes: picture.axes,
    selection,
    focus,
    highlighted: editing.onPress ? null : counterparts(plan, focus),
    problems: problemsByPath(props.problems),
    onSelect,
    onHover,
    onStep: useStableCallback(editing.onPress || !editing.steps ? undefined : onStep),
    onPress: editing.onPress,
    onWhy: undefined,
  };

  return h(
    Surface,
    {
      space,
      drawing: picture.drawing,
      region: picture.region,
      live: props.moment !== null,
      label: `The logical pipeline and its physical plan. ${plan.summary}`,
      selection,
      boxOf: picture.boxOf,
      describe: () => describe(plan, selection),
      onSelect,
      onHover,
      keys: {
        help: `${KEY_HELP} ${editing.keyHelp}`,
        actionOf: editing.actionOf,
        onStep,
        move: (key) => move(key, selection, plan, picture),
      },
      tools: props.tools,
      controls: [props.controls, toggle],
      notes: [props.comparison, drawPageNote(plan, picture.graph) ?? picture.legend, props.caption],
      aside: picture.drawAside?.(scene),
    },
    picture.draw(scene),
  );
}

/** @type {(plan: Pipeline, graph: Graph) => ComponentChildren} */
const drawPageNote = (plan, { vertices, edges }) =>
  edges.length === plan.edges.length
    ? null
    : h(
        'p',
        { class: 'fig-legend' },
        `This shows ${count(vertices.length)} of ${count(plan.vertices.length)} vertices and `,
        `${count(edges.length)} of ${count(plan.edges.length)} edges. `,
        'Select another vertex in the text or the table to see its part.',
      );
