/** @import { Diagnostic, Pipeline } from '../../build/engine.js' */
/** @import { Scene } from '../figure/draw/marks.js' */
/** @import { Target } from '../figure/target.js' */
/** @import { Layout } from './layout/layout.js' */
/** @import { Moment } from './parts.js' */
import { h } from 'preact';
import { useEffect, useId, useMemo, useRef, useState } from 'preact/hooks';
import { classes } from '../figure/draw/marks.js';
import { problemsByPath } from '../figure/emphasis.js';
import { drawZoom } from '../figure/margins.js';
import { Stepper } from '../figure/steps.js';
import { targetKey } from '../figure/target.js';
import { useViewport, useWidth } from '../figure/viewport.js';
import { count } from '../format.js';
import { KEY_HELP, move } from './keys.js';
import { MAX_VERTICES } from './layout/graph.js';
import { layOut } from './layout/layout.js';
import { isPartitioned } from './layout/shapes.js';
import { drawLogical, drawStruts } from './logical.js';
import { counterparts, findPart } from './parts.js';
import { drawPhysical } from './physical.js';
import { describe } from './words.js';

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
 * @property {import('./compare.js').Changed | undefined} changed
 * @property {Omit<import('../figure/figure.js').Editing, 'onCount'>} editing
 */

/** @type {import('../figure/steps.js').Counter<Pipeline['vertices'][number]>} */
const PARTITIONS = { least: 1, read: (v) => v.partitions, allows: isPartitioned };

/**
 * A pipeline as two wings: its vertices and edges, and its buffers and buckets.
 * @param {FigureProps} props
 */
export function Figure(props) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const width = useWidth(frame);
  return h(
    'div',
    { ref: frame, class: classes('fig pipe', props.stale && 'is-stale') },
    width > 0 && h(Drawing, { ...props, width }),
  );
}

/**
 * The sheet that has the selection, or the first.
 * @param {Pipeline} plan
 * @param {Target | null} selection
 */
function sheetOf(plan, selection) {
  const { vertex, edge } = findPart(plan, selection);
  const index = plan.vertices.findIndex(({ name }) => name === (vertex?.name ?? edge?.from));
  return Math.floor(Math.max(0, index) / MAX_VERTICES);
}

/** @param {FigureProps & {width: number}} props */
function Drawing({
  plan,
  moment,
  width,
  selection,
  hover,
  problems,
  onSelect,
  onHover,
  onEdit,
  changed,
  editing,
}) {
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const helpId = useId();
  const [byKeyboard, setByKeyboard] = useState(false);
  const [sheet, live] = [sheetOf(plan, selection), moment !== null];
  const layout = useMemo(
    () => layOut(plan, { width, sheet, live, changed }),
    [plan, width, sheet, live, changed],
  );
  const viewport = useViewport(svg, width, layout);
  const [stepper] = useState(() => new Stepper(PARTITIONS));
  stepper.show(plan);
  /** @type {(vertex: string, by: number) => void} */
  const onStep = (vertex, by) => {
    const partitions = stepper.press(vertex, by);
    const path = plan.vertices.find(({ name }) => name === vertex)?.path;
    if (partitions !== undefined) onEdit(`${path}/partitions`, partitions);
  };

  const focus = hover ?? selection;
  /** @type {Scene} */
  const scene = {
    axes: layout.axes,
    links: new Map(),
    selection,
    focus,
    lit: editing.onPress ? null : counterparts(plan, focus),
    problems: problemsByPath(problems),
    onSelect,
    onHover,
    onStep: editing.onPress ? undefined : onStep,
    onPress: editing.onPress,
    onAsk: undefined,
    routes: new Map(),
    phases: undefined,
    trail: null,
  };

  useEffect(() => {
    const box = boxOf(layout, selection);
    if (box) viewport.reveal(box);
    if (byKeyboard) svg.current?.querySelector('.is-selected')?.scrollIntoView({ block: 'nearest' });
  }, [targetKey(selection)]);

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const action = editing.actionOf(event);
    if (!action && (event.ctrlKey || event.metaKey || event.altKey)) return;
    const by = { '+': 1, '=': 1, '-': -1 }[event.key];
    if (action) {
      action();
    } else if (by && selection && 'vertex' in selection) {
      onStep(selection.vertex, by);
    } else {
      const next = move(event.key, selection, plan, layout);
      if (next === undefined) return;
      onHover(null);
      onSelect(next);
    }
    setByKeyboard(true);
    event.preventDefault();
  };

  const { oversize, hidden } = viewport;
  const partial = layout.edges.length < plan.edges.length;
  return [
    h(
      'div',
      {
        class: classes(
          'fig-viewport',
          oversize && 'is-oversize',
          hidden.left && 'hides-left',
          hidden.right && 'hides-right',
        ),
      },
      h(
        'svg',
        {
          ref: svg,
          height: viewport.height,
          tabindex: 0,
          role: 'application',
          'aria-roledescription': 'diagram',
          'aria-label': `The logical pipeline and its physical plan. ${plan.summary}`,
          'aria-describedby': helpId,
          onKeyDown,
          onClick: () => onSelect(null),
          onBlur: () => setByKeyboard(false),
          onPointerDown: () => setByKeyboard(false),
        },
        h(
          'g',
          { transform: viewport.transform },
          drawStruts(layout, scene),
          drawLogical(layout, scene),
          drawPhysical(layout, { plan, scene, moment }),
        ),
      ),
    ),
    h('div', { class: 'fig-controls' }, drawZoom(viewport)),
    partial &&
      h(
        'p',
        { class: 'fig-legend' },
        `This shows ${count(layout.vertices.length)} of ${count(plan.vertices.length)} vertices and `,
        `${count(layout.edges.length)} of ${count(plan.edges.length)} edges. `,
        'Select another vertex in the text or the table to see its part.',
      ),
    h('p', { id: helpId, class: 'fig-help' }, KEY_HELP, ` ${editing.keyHelp}`),
    h('p', { class: 'fig-spoken', 'aria-live': 'polite' }, byKeyboard && describe(plan, selection)),
  ];
}

/**
 * @param {Layout} layout
 * @param {Target | null} target
 */
function boxOf({ edges, vertices }, target) {
  if (target?.kind === 'edge') return edges.find(({ index }) => index === target.edge)?.logical.route.label;
  if (!target || target.kind === 'group') return undefined;
  const placed = vertices.find(({ vertex }) => vertex.name === target.vertex);
  return target.kind === 'task' ? placed?.physical.box : placed?.logical.box;
}
