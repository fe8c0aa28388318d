// What the figures of a DAG and of a pipeline share: sizing, the viewport and keyboard handling.

import { h } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { targetKey } from '../state/target.js';
import { classes } from '../ui/classes.js';
import { button } from '../ui/controls.js';
import { useSpace } from './space.js';
import { useViewport } from './viewport.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Target } from '../state/target.js' */
/** @import { Box } from './layout/axes.js' */
/** @import { Space } from './space.js' */

const ZOOM_STEP = 1.5;

/**
 * Draws a figure once the available space is known.
 * @param {{kind?: string, stale?: boolean, draw: (space: Space) => ComponentChildren}} props
 */
export function Frame({ kind, stale, draw }) {
  const frame = useRef(/** @type {HTMLDivElement | null} */ (null));
  const space = useSpace(frame);
  return h(
    'div',
    { ref: frame, class: classes('fig', kind, stale && 'is-stale') },
    space.width > 0 && draw(space),
  );
}

/**
 * @typedef {object} Editing
 * @property {(event: KeyboardEvent) => (() => unknown) | undefined} actionOf
 * @property {string} keyHelp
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
 * @property {Parameters<typeof useViewport>[2]} layout
 * @property {boolean} [still] Turns animation off.
 * @property {string} label
 * @property {Target | null} selection
 * @property {(selection: Target) => Box | undefined} boxOf
 * @property {() => string} describe Describes the selection for a screen reader.
 * @property {(target: Target | null) => void} onSelect
 * @property {(target: Target | null) => void} onHover
 * @property {Keys} keys
 * @property {ComponentChildren} [controls] Shown beside the zoom buttons.
 * @property {ComponentChildren} [legend]
 * @property {ComponentChildren} [children] The drawing.
 */

/**
 * A drawing as one tab stop that pans, zooms and keeps its selection in view.
 * @param {SurfaceProps} props
 */
export function Surface({ selection, onSelect, keys, ...props }) {
  const svg = useRef(/** @type {SVGSVGElement | null} */ (null));
  const helpId = useId();
  const [byKeyboard, setByKeyboard] = useState(false);
  const viewport = useViewport(svg, props.space, props.layout);

  useEffect(() => {
    const box = selection && props.boxOf(selection);
    if (box) viewport.reveal(box);
    if (byKeyboard) svg.current?.querySelector('.is-selected')?.scrollIntoView({ block: 'nearest' });
  }, [targetKey(selection)]);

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

  return [
    h(
      'div',
      {
        class: classes(
          'fig-viewport',
          viewport.oversize && 'is-oversize',
          props.still && 'is-still',
          viewport.hidden.left && 'hides-left',
          viewport.hidden.right && 'hides-right',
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
          'aria-label': props.label,
          'aria-describedby': helpId,
          onKeyDown,
          onClick: () => onSelect(null),
          onBlur: () => setByKeyboard(false),
          onPointerDown: () => setByKeyboard(false),
        },
        h('g', { transform: viewport.transform }, props.children),
      ),
    ),
    h(
      'div',
      { class: 'fig-controls' },
      props.controls,
      viewport.oversize &&
        h(
          'span',
          null,
          button('−', () => viewport.zoomBy(1 / ZOOM_STEP), { 'aria-label': 'Zoom out' }),
          button('+', () => viewport.zoomBy(ZOOM_STEP), { 'aria-label': 'Zoom in' }),
          viewport.zoomed ? button('Full size', viewport.reset) : button('Fit', viewport.fit),
        ),
    ),
    props.legend,
    h('p', { id: helpId, class: 'fig-help' }, keys.help),
    h('p', { class: 'fig-spoken', 'aria-live': 'polite' }, byKeyboard && props.describe()),
  ];
}
