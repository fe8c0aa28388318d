// A pipeline drawn in full: the logical plan, and in line with it every buffer and bucket.

import { useMemo } from 'preact/hooks';
import { fittingScale } from '../../diagram/view.js';
import { pageFor } from './layout/graph.js';
import { layOut } from './layout/layout.js';
import { drawConnectors, drawLogical } from './logical.js';
import { drawPhysical } from './physical.js';

/** @import { Pipeline } from '../../../build/engine.js' */
/** @import { Box } from '../../diagram/layout/axes.js' */
/** @import { Size } from '../../diagram/view.js' */
/** @import { Target } from '../../state/target.js' */
/** @import { Picture, PictureProps } from './figure.js' */
/** @import { Layout } from './layout/layout.js' */

/** @type {(plan: Pipeline, space: Size) => boolean} */
export function fitsInFull(plan, { width, height }) {
  const { graph } = pageFor(plan, null);
  if (graph.vertices.length < plan.vertices.length) return false;
  return fittingScale(layOut(plan, graph, { width, height, live: false }), { width, height }) >= 1;
}

/** @type {(props: PictureProps, isShown: boolean) => Picture | null} */
export function useFullPlan({ plan, space: { width, height }, selection, moment, changed }, isShown) {
  const page = isShown ? pageFor(plan, selection) : null;
  const live = moment !== null;
  const layout = useMemo(
    () => page && layOut(plan, page.graph, { width, height, live, changed }),
    [plan, width, height, page?.index, live, changed],
  );
  if (!page || !layout) return null;
  return {
    graph: page.graph,
    axes: layout.axes,
    drawing: {
      variant: `${page.index} ${layout.axes.down}`,
      width: layout.width,
      height: layout.height,
      live,
    },
    boxOf: (target) => boxOf(layout, target),
    draw: (scene) => [
      drawConnectors(layout, scene),
      drawLogical(layout, scene),
      drawPhysical(layout, { plan, scene, moment }),
    ],
  };
}

/** @type {(layout: Layout, target: Target) => Box | undefined} */
function boxOf({ edges, vertices }, target) {
  if (target.kind === 'edge') return edges.find(({ index }) => index === target.edge)?.logical.route.label;
  if (target.kind === 'group') return undefined;
  const placed = vertices.find(({ vertex }) => vertex.name === target.vertex);
  return target.kind === 'task' ? placed?.physical.box : placed?.logical.box;
}
