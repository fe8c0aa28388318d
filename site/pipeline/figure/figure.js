import { h } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Frame, Surface } from '../../diagram/frame.js';
import { problemsByPath } from '../../diagram/marks.js';
import { Stepper } from '../../diagram/stepper.js';
import { count } from '../../ui/format.js';
import { describe } from '../labels.js';
import { counterparts, findPart } from '../parts.js';
import { KEY_HELP, move } from './keys.js';
import { MAX_VERTICES } from './layout/graph.js';
import { layOut } from './layout/layout.js';
import { isPartitioned } from './layout/shapes.js';
import { drawConnectors, drawLogical } from './logical.js';
import { drawPhysical } from './physical.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Diagnostic, Pipeline } from '../../../build/engine.js' */
/** @import { Editing } from '../../diagram/frame.js' */
/** @import { Scene } from '../../diagram/marks.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Moment } from '../parts.js' */
/** @import { Layout } from './layout/layout.js' */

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
 * @property {(path: string, value: number) => void} onEdit
 * @property {import('../compare.js').Changed | undefined} changed
 * @property {Editing} editing
 * @property {ComponentChildren} tools
 * @property {ComponentChildren} controls
 * @property {ComponentChildren} caption
 * @property {ComponentChildren} comparison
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

/**
 * The page that contains the selection, or the first.
 * @param {Pipeline} plan
 * @param {Target | null} selection
 */
function pageOf(plan, selection) {
  const { vertex, edge } = findPart(plan, selection);
  const index = plan.vertices.findIndex(({ name }) => name === (vertex?.name ?? edge?.from));
  return Math.floor(Math.max(0, index) / MAX_VERTICES);
}

/** @param {FigureProps & {space: import('../../diagram/space.js').Space}} props */
function Drawing({ plan, moment, space, selection, onSelect, onHover, changed, editing, ...props }) {
  const [page, live] = [pageOf(plan, selection), moment !== null];
  const layout = useMemo(
    () => layOut(plan, { ...space, page, live, changed }),
    [plan, space.width, space.height, page, live, changed],
  );
  const [stepper] = useState(() => new Stepper(PARTITIONS));
  stepper.show(plan);
  /** @type {(vertex: string, by: number) => void} */
  const onStep = (vertex, by) => {
    const partitions = editing.steps ? stepper.press(vertex, by) : undefined;
    const path = plan.vertices.find(({ name }) => name === vertex)?.path;
    if (partitions !== undefined) props.onEdit(`${path}/partitions`, partitions);
  };

  const focus = props.hover ?? selection;
  /** @type {Scene} */
  const scene = {
    axes: layout.axes,
    selection,
    focus,
    highlighted: editing.onPress ? null : counterparts(plan, focus),
    problems: problemsByPath(props.problems),
    onSelect,
    onHover,
    onStep: editing.onPress || !editing.steps ? undefined : onStep,
    onPress: editing.onPress,
    onWhy: undefined,
  };

  return h(
    Surface,
    {
      space,
      drawing: { variant: `${page} ${layout.axes.down}`, width: layout.width, height: layout.height },
      label: `The logical pipeline and its physical plan. ${plan.summary}`,
      selection,
      boxOf: (target) => boxOf(layout, target),
      describe: () => describe(plan, selection),
      onSelect,
      onHover,
      keys: {
        help: `${KEY_HELP} ${editing.keyHelp}`,
        actionOf: editing.actionOf,
        onStep,
        move: (key) => move(key, selection, plan, layout),
      },
      tools: props.tools,
      controls: props.controls,
      notes: [
        props.comparison,
        layout.edges.length < plan.edges.length &&
          h(
            'p',
            { class: 'fig-legend' },
            `This shows ${count(layout.vertices.length)} of ${count(plan.vertices.length)} vertices and `,
            `${count(layout.edges.length)} of ${count(plan.edges.length)} edges. `,
            'Select another vertex in the text or the table to see its part.',
          ),
        props.caption,
      ],
    },
    drawConnectors(layout, scene),
    drawLogical(layout, scene),
    drawPhysical(layout, { plan, scene, moment }),
  );
}

/** @type {(layout: Layout, target: Target) => import('../../diagram/layout/axes.js').Box | undefined} */
function boxOf({ edges, vertices }, target) {
  if (target.kind === 'edge') return edges.find(({ index }) => index === target.edge)?.logical.route.label;
  if (target.kind === 'group') return undefined;
  const placed = vertices.find(({ vertex }) => vertex.name === target.vertex);
  return target.kind === 'task' ? placed?.physical.box : placed?.logical.box;
}
