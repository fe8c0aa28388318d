/** @import { Diagnostic, Plan, WindowLinks } from './types.js' */
/** @import { Target } from './target.js' */
/** @import { Layout } from './layout/layout.js' */
/** @import { Scene } from './draw/marks.js' */
/** @import { Prediction } from './draw/prediction.js' */
import { h } from 'preact';
import { useEffect, useId, useMemo, useRef, useState } from 'preact/hooks';
import { useSteady } from './draw/kept.js';
import { drawLogical } from './draw/logical.js';
import { classes } from './draw/marks.js';
import { drawPhysical } from './draw/physical.js';
import { drawPrediction } from './draw/prediction.js';
import { drawHatching, litBy } from './draw/run.js';
import { drawStruts } from './draw/struts.js';
import { counterparts, problemsByPath } from './emphasis.js';
import { KEY_HELP, move } from './keys.js';
import { layOut } from './layout/layout.js';
import { drawControls, drawKey } from './margins.js';
import { firstOn, sheetFor } from './sheets.js';
import { Stepper, TASKS } from './steps.js';
import { describeTarget, findTarget, sameTarget, targetKey } from './target.js';
import { useViewport, useWidth } from './viewport.js';
import { linksByEdge, routesByEdge } from './windows.js';

/** Each frame of an animation paints the whole drawing, so one of more vertices changes at once. */
const MAX_ANIMATED = 12;

/**
 * @typedef {object} FigureProps
 * @property {Plan} plan
 * @property {WindowLinks[]} [links] The engine's answers to `wantedWindows(plan, selection)`.
 * @property {boolean} [stale] Whether the plan is older than the text.
 * @property {Diagnostic[]} [problems]
 * @property {Target | null} [selection]
 * @property {Target | null} [hover]
 * @property {Prediction | null} [prediction]
 * @property {import('./draw/run.js').Overlay | null} [overlay] A run at its playhead.
 * @property {(target: Target | null) => void} [onSelect]
 * @property {(target: Target | null) => void} [onHover]
 * @property {import('./compare.js').Changed} [changed] The numbers to show as "40 → 20".
 * @property {Scene['onAsk']} [onAsk] Hears of a press on a number.
 * @property {Editing} [editing]
 */

/**
 * @typedef {object} Editing
 * @property {(vertex: string, tasks: number) => void} onCount Hears of the steppers.
 * @property {(event: KeyboardEvent) => (() => unknown) | undefined} actionOf
 * @property {string} keyHelp
 * @property {((target: Target) => void) | undefined} onPress While the end of a new edge is being picked.
 */

/**
 * A plan as two wings: the logical DAG, and its tasks and connections.
 * @param {FigureProps} props
 */
export function Figure(props) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const width = useWidth(frame);
  return h(
    'div',
    { ref: frame, class: classes('fig', props.stale && 'is-stale') },
    width > 0 && h(Drawing, { ...props, width }),
  );
}

/** @param {FigureProps & {width: number}} props */
function Drawing({ plan, width, prediction, editing, changed, onHover = () => {}, ...props }) {
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const helpId = useId();
  const [byKeyboard, setByKeyboard] = useState(false);
  const selection = props.selection ?? null;
  const sheet = sheetFor(plan, selection);
  const steppers = Boolean(editing);
  const layout = useMemo(
    () => layOut(plan, sheet, { width, steppers, changed }),
    [plan, sheet, width, steppers, changed],
  );
  const links = useMemo(() => linksByEdge(plan, props.links ?? []), [plan, props.links]);
  const routes = useMemo(() => routesByEdge(plan, props.links ?? []), [plan, props.links]);
  const viewport = useViewport(svg, width, layout);
  const [stepper] = useState(() => new Stepper(TASKS));
  stepper.show(plan);
  /** @type {Scene['onStep']} */
  const onStep =
    editing &&
    ((vertex, by) => {
      const tasks = stepper.press(vertex, by);
      if (tasks !== undefined) editing.onCount(vertex, tasks);
    });

  // The selection says which sheet is shown, so on a later sheet it rests on the first vertex.
  const resting = sheet.index > 0 ? firstOn(plan, sheet) : null;
  /** @param {Target | null} target */
  const onSelect = (target) => props.onSelect?.(target ?? resting);

  const focus = findTarget(plan, props.hover) ? (props.hover ?? null) : selection;
  const onPress = prediction?.onPress ?? editing?.onPress;
  const trail = props.overlay?.trail ?? null;
  /** @type {Scene} */
  const scene = {
    axes: layout.axes,
    links,
    routes,
    selection,
    focus,
    phases: props.overlay?.phases,
    trail,
    lit: trail
      ? litBy(trail)
      : sameTarget(focus, resting) || editing?.onPress
        ? null
        : counterparts(plan, links, focus),
    problems: problemsByPath(props.problems ?? []),
    onSelect: useSteady(onSelect),
    onHover: useSteady(onHover),
    // The whole of a vertex is a target while it may be picked as an edge's end.
    onStep: useSteady(editing?.onPress ? undefined : onStep),
    onPress: useSteady(onPress),
    onAsk: useSteady(onPress ? undefined : props.onAsk),
  };

  useEffect(() => {
    const box = boxOf(layout, selection);
    if (box) viewport.reveal(box);
    if (byKeyboard) svg.current?.querySelector('.is-selected')?.scrollIntoView({ block: 'nearest' });
  }, [targetKey(selection)]);

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const action = prediction ? undefined : editing?.actionOf(event);
    if (!action && (event.ctrlKey || event.metaKey || event.altKey)) return;
    const by = { '+': 1, '=': 1, '-': -1 }[event.key];
    if (action) {
      action();
    } else if (event.key === '?' && props.onAsk) {
      props.onAsk(selection, selection?.kind === 'edge' ? 'connections' : 'tasks');
    } else if (by && onStep && selection && 'vertex' in selection) {
      onStep(selection.vertex, by);
    } else if (event.key === ' ' && prediction && selection) {
      prediction.onPress(selection);
    } else {
      const next = move(event.key, selection, { plan, layout, links });
      if (next === undefined) return;
      onHover(null);
      onSelect(next);
    }
    setByKeyboard(true);
    event.preventDefault();
  };

  const { left, right } = viewport.hidden;
  return [
    h(
      'div',
      {
        class: classes(
          'fig-viewport',
          viewport.oversize && 'is-oversize',
          layout.vertices.length > MAX_ANIMATED && 'is-still',
          left && 'hides-left',
          right && 'hides-right',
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
          'aria-label': `The logical DAG and its physical plan. ${plan.summary}`,
          'aria-describedby': helpId,
          onKeyDown,
          onClick: () => onSelect(null),
          onBlur: () => setByKeyboard(false),
          onPointerDown: () => setByKeyboard(false),
        },
        h(
          'g',
          { transform: viewport.transform },
          props.overlay && drawHatching(),
          drawStruts(layout, scene),
          drawLogical(layout, scene),
          drawPhysical(layout, scene),
          prediction && drawPrediction(layout, prediction),
        ),
      ),
    ),
    drawControls(plan, sheet, viewport, onSelect),
    drawKey(layout, selection),
    h(
      'p',
      { id: helpId, class: 'fig-help' },
      KEY_HELP,
      prediction ? ' Space picks a task.' : editing && ` ${editing.keyHelp}`,
    ),
    h('p', { class: 'fig-spoken', 'aria-live': 'polite' }, byKeyboard && describeTarget(plan, selection)),
  ];
}

/**
 * @param {Layout} layout
 * @param {Target | null} target
 */
function boxOf(layout, target) {
  if (!target) return undefined;
  if (target.kind === 'edge') return layout.edges.find((e) => e.index === target.edge)?.label;
  if (target.kind === 'group') return layout.groups.find((g) => g.group.name === target.group)?.box;
  const placed = layout.vertices.find((v) => v.vertex.name === target.vertex);
  return target.kind === 'task' ? placed?.stack.box : placed?.box;
}
