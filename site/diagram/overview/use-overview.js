// Decides whether a figure is an overview, and keeps the overview's layout while only counts change.

import { h } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { button } from '../../ui/controls.js';
import { arrange, fitScore } from './arrange.js';
import { nodeWidth } from './draw.js';
import { layOutOverview, overviewLayers } from './layout.js';

/** @import { Graph } from '../layout/layers.js' */
/** @import { Space } from '../space.js' */
/** @import { Node } from './draw.js' */

/** A graph of this many vertices is always drawn in full, and pans if it must. */
const MAX_SMALL = 6;
/** The same beside a report, whose table lists every vertex. */
const MAX_SMALL_BESIDE_REPORT = 2;

/**
 * The layout is chosen again when this key changes: for another graph or window size, but not when a count
 * changes or a pane opens.
 * @param {Space} space
 */
const layoutKey = ({ shape, box, isFinal }) => `${shape} ${isFinal} ${box && [innerWidth, innerHeight]}`;

/**
 * Returns whether to draw the overview, and the button that switches.
 * @param {number} vertices
 * @param {Space} space
 * @param {() => boolean} fitsInFull
 * @param {boolean} [besideReport]
 */
export function useOverviewChoice(vertices, space, fitsInFull, besideReport) {
  const isLarge = vertices > (besideReport ? MAX_SMALL_BESIDE_REPORT : MAX_SMALL);
  const automatic = useMemo(() => isLarge && !fitsInFull(), [layoutKey(space)]);
  const [manual, setManual] = useState(/** @type {boolean | null} */ (null));
  const isOverview = isLarge && (manual ?? automatic);
  const toggle = button(isOverview ? 'Full plan' : 'Overview', () => setManual(!isOverview));
  return { isOverview, toggle: isLarge && h('span', { class: 'fig-switch' }, toggle) };
}

/**
 * @param {{graph: Graph, nodes: Record<number, Node>} | null} content Null while the figure is drawn in full.
 * @param {Space} space
 * @param {boolean} hasSelection
 */
export function useOverviewLayout(content, space, hasSelection) {
  const graph = content?.graph ?? { vertices: [], edges: [] };
  const structure = JSON.stringify([graph.vertices, graph.edges]);
  const layered = useMemo(() => overviewLayers(graph), [structure]);
  const widths = Object.fromEntries(
    Object.entries(content?.nodes ?? {}).map(([index, node]) => [index, nodeWidth(node)]),
  );
  /** @type {(down: boolean, height: number) => ReturnType<typeof layOutOverview>} */
  const layOut = (down, height) => layOutOverview(graph, layered, widths, { down, height });
  const down = useMemo(
    () => fitScore(layOut(true, space.height), space) >= fitScore(layOut(false, space.height), space),
    [structure, layoutKey(space)],
  );
  const layout = useMemo(
    () => layOut(down, space.height),
    [layered, JSON.stringify(widths), down, space.height],
  );
  return content && { layout, arrangement: arrange(layout, space.box ?? space, hasSelection) };
}

/**
 * The box of a vertex, or the one around an edge's arrowhead.
 * @param {ReturnType<typeof layOutOverview>} layout
 * @param {{vertices: {name: string}[]}} plan
 * @param {import('../../state/target.js').Target} target
 */
export function boxInOverview({ axes, vertices, edges }, plan, target) {
  if ('vertex' in target)
    return vertices.find(({ index }) => plan.vertices[index].name === target.vertex)?.box;
  const tip = target.kind === 'edge' && edges.find(({ index }) => index === target.edge)?.points.at(-1);
  return tip ? axes.box(...tip, 24, 12) : undefined;
}
