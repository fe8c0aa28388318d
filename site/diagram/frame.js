// What the figures of a DAG and of a pipeline share: sizing, the viewport and keyboard handling.

import { h } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { targetKey } from '../state/target.js';
import { typedIn } from '../state/typed-in.js';
import { classes } from '../ui/classes.js';
import { button } from '../ui/controls.js';
import { releaseSubject } from './overview/subject.js';
import { useSpace } from './space.js';
import { contains, MAX_ENLARGEMENT } from './view.js';
import { useViewport } from './viewport.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Target } from '../state/target.js' */
/** @import { Box } from './layout/axes.js' */
/** @import { Space } from './space.js' */
/** @import { Drawing } from './viewport.js' */

const ZOOM_STEP = 1.5;

/**
 * @typedef {object} FrameProps
 * @property {{vertices: {name: string}[], edges: {from: string, to: string}[]}} plan
 * @property {string} [kind]
 * @property {boolean} stale
 * @property {(space: Space) => ComponentChildren} draw
 */

/**
 * Draws a figure once the available space is known.
 * @param {FrameProps} props
 */
export function Frame({ plan, kind, stale, draw }) {
  const marker = useRef(/** @type {HTMLDivElement | null} */ (null));
  const space = useSpace(marker, `${plan.vertices.length} ${plan.edges.length}`);
  return h(
    'div',
    { class: classes('fig', kind, stale && 'is-stale') },
    h('div', { ref: marker, class: 'fig-space' }),
    space.width > 0 && draw(space),
  );
}

/**
 * @typedef {object} Editing
 * @property {(event: KeyboardEvent) => (() => unknown) | undefined} actionOf
 * @property {string} keyHelp
 * @property {boolean} steps Whether + and − change a count.
 * @property {((target: Target) => void) | undefined} onPress Set while the end of a new edge is being picked.
 */

/**
 * @typedef {object} Keys
 * @property {string} help
 * @property {Editing['actionOf']} actionOf Takes precedence over `onStep` and `move`.
 * @property {(vertex: string, by: number) => void} onStep Called for plus and minus.
 * @property {(key: string) => Target | null | undefined} move The selection after a key, or undefined to ignore it.
 */

/**
 * @typedef {object} SurfaceProps
 * @property {Space} space
 * @property {Drawing} drawing
 * @property {import('./view.js').Size} [region] The part of the space that the drawing gets, from the top left.
 * @property {ComponentChildren} [aside] What takes the rest of the space.
 * @property {boolean} [live] Whether a run's readings enlarge the parts, which can push the selection out of view.
 * @property {boolean} [still] Turns animation off.
 * @property {string} label
 * @property {Target | null} selection
 * @property {(target: Target) => Box | undefined} boxOf
 * @property {Box | undefined} [attention] A part to bring into view whenever it, or the space, changes.
 * @property {() => string} describe Describes the selection for a screen reader.
 * @property {(target: Target | null) => void} onSelect
 * @property {(target: Target | null) => void} onHover
 * @property {Keys} keys
 * @property {ComponentChildren} [controls] Shown beside the zoom buttons.
 * @property {ComponentChildren} [tools] They share a row with the controls.
 * @property {ComponentChildren} [notes] The caption and the legend.
 * @property {ComponentChildren} [children] The drawing.
 */

/**
 * A drawing that is laid out, and can be drawn in any state.
 * @template Scene
 * @typedef {object} Picture
 * @property {SurfaceProps['drawing']} drawing
 * @property {SurfaceProps['region']} [region]
 * @property {SurfaceProps['attention']} [attention]
 * @property {SurfaceProps['boxOf']} boxOf
 * @property {ComponentChildren} [legend]
 * @property {(scene: Scene) => ComponentChildren} draw
 * @property {(scene: Scene) => ComponentChildren} [drawAside]
 */

/**
 * A drawing as one tab stop that pans, zooms and keeps its selection in view.
 * @param {SurfaceProps} props
 */
export function Surface({ selection, onSelect, keys, drawing, region, ...props }) {
  const { box } = props.space;
  const space = { ...props.space, box: box && { ...box, ...region } };
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const helpId = useId();
  const [byKeyboard, setByKeyboard] = useState(false);
  const viewport = useViewport(svg, space, drawing);

  /** @param {Target | null} target */
  const show = (target) => {
    const part = target && props.boxOf(target);
    if (part) viewport.reveal(part);
  };
  const size = `${drawing.variant} ${drawing.live} ${space.box?.width} ${space.box?.height}`;
  useEffect(() => {
    if (props.attention && !space.pointer()) viewport.reveal(props.attention);
  }, [JSON.stringify(props.attention), size, drawing.height]);
  useEffect(() => {
    // What was just clicked stays under the pointer, even if a side of the viewport cuts through it.
    const at = space.pointer();
    if (byKeyboard || !at || !space.box || !contains(space.box, at)) show(selection);
  }, [targetKey(selection), size, props.live]);
  const typedEarlier = useRef(typedIn.peek());
  useEffect(() => {
    if (typedIn.value !== typedEarlier.current) show(typedIn.value);
  }, [typedIn.value]);

  /** @param {KeyboardEvent} event */
  const onKeyDown = (event) => {
    const action = keys.actionOf(event);
    if (!action && (event.ctrlKey || event.metaKey || event.altKey)) return;
    const by = { '+': 1, '=': 1, '-': -1 }[event.key];
    if (action) {
      action();
    } else if (by && selection && 'vertex' in selection) {
      keys.onStep(selection.vertex, by);
    } else {
      const next = keys.move(event.key);
      if (next === undefined) return;
      props.onHover(null);
      onSelect(next);
    }
    setByKeyboard(true);
    event.preventDefault();
  };

  const { view } = viewport;
  return [
    h(
      'div',
      {
        class: classes(
          'fig-viewport',
          viewport.oversize && 'is-oversize',
          props.still && 'is-still',
          ...viewport.hidden.map((side) => `hides-${side}`),
        ),
        style: region && { width: `${region.width}px`, height: `${region.height}px` },
      },
      h(
        'svg',
        {
          ref: svg,
          ...(!view && fittedByBrowser(drawing)),
          tabindex: 0,
          role: 'application',
          'aria-roledescription': 'diagram',
          'aria-label': props.label,
          'aria-describedby': helpId,
          onKeyDown,
          onClick: () => onSelect(null),
          onBlur: () => setByKeyboard(false),
          onPointerDown: () => setByKeyboard(false),
          onClickCapture: releaseSubject,
        },
        h(
          'g',
          { transform: view ? `translate(${view.x} ${view.y}) scale(${view.k})` : undefined },
          props.children,
        ),
      ),
      h('p', { id: helpId, class: 'fig-help' }, keys.help),
    ),
    props.aside,
    h('div', { class: 'fig-notes' }, props.notes),
    h(
      'div',
      { class: 'fig-bar' },
      props.tools,
      h('div', { class: 'fig-controls' }, viewport.oversize && drawZoomButtons(viewport), props.controls),
    ),
    h('p', { class: 'fig-spoken', 'aria-live': 'polite' }, byKeyboard && props.describe()),
  ];
}

/**
 * The attributes with which a prerendered drawing takes the place that `fit` will give it.
 * @param {Drawing} drawing
 */
const fittedByBrowser = ({ width, height }) => ({
  viewBox: `0 0 ${width} ${height}`,
  style: {
    minHeight: `${height}px`,
    maxWidth: `${MAX_ENLARGEMENT * width}px`,
  },
});

/** @param {ReturnType<typeof useViewport>} viewport */
function drawZoomButtons({ view, zoomBy, zoomToFit }) {
  const scale = view?.k ?? 1;
  return h(
    'span',
    { class: 'fig-zoom' },
    button('−', () => zoomBy(1 / ZOOM_STEP), { 'aria-label': 'Zoom out' }),
    button('+', () => zoomBy(ZOOM_STEP), { 'aria-label': 'Zoom in' }),
    scale < 1 ? button('Full size', () => zoomBy(1 / scale)) : button('Fit', zoomToFit),
  );
}
