// One SVG of the split view. It is a single tab stop, and finds what is under the pointer by geometry,
// since many splits are thinner than a pixel.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { rect } from './shapes.js';
import { subjectKey } from './subject.js';

/** @import { ComponentChild } from 'preact' */
/** @import { Subject } from './subject.js' */

/** @typedef {{x: number, y: number, width: number, height: number}} Box */
/** @typedef {Box & {subject: Subject}} Area */

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {ComponentChild} shapes One element, which Preact skips while the layout is the same object.
 * @property {ComponentChild} labels Likewise, drawn over the highlights.
 * @property {Area[][]} lines What can be pointed at, in the order of the arrow keys.
 * @property {Area[]} [parts] What is only highlighted.
 */

/**
 * @typedef {object} Pointing
 * @property {Set<string>} lit The keys of the subjects to highlight.
 * @property {(subject: Subject | null) => void} onPoint
 * @property {(subject: Subject | null) => void} onPress
 */

/** How far from an area the pointer may be, in pixels. */
const REACH = 12;
const MIN_LIT = 2;

/** @type {Record<string, [number, number] | undefined>} */
const MOVES = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @type {(n: number, max: number) => number} */
const clamp = (n, max) => Math.max(0, Math.min(n, max));

/** @type {(lines: Area[][], event: MouseEvent) => Subject | null} */
function subjectAt(lines, event) {
  const { left, top } = /** @type {SVGElement} */ (event.currentTarget).getBoundingClientRect();
  const [x, y] = [event.clientX - left, event.clientY - top];
  let [nearest, reach] = [/** @type {Subject | null} */ (null), REACH];
  for (const area of lines.flat()) {
    const [dx, dy] = [x - area.x, y - area.y];
    const distance = Math.hypot(dx - clamp(dx, area.width), dy - clamp(dy, area.height));
    if (distance < reach) [nearest, reach] = [area.subject, distance];
  }
  return nearest;
}

/** @param {{label: string, layout: Layout, pointing: Pointing}} props */
export function Drawing({ label, layout, pointing: { lit, onPoint, onPress } }) {
  const { width, height, shapes, labels, lines, parts = [] } = layout;
  const [cursor, setCursor] = useState(/** @type {[number, number] | null} */ (null));
  const atCursor = cursor && lines[cursor[0]]?.[cursor[1]];

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const move = MOVES[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (move) moveCursor(move);
    else if (event.key === 'Enter' || event.key === ' ') onPress(atCursor?.subject ?? null);
    else if (event.key === 'Escape') leave(onPress);
    else return;
    event.preventDefault();
  }

  /** @param {[number, number]} move */
  function moveCursor([down, right]) {
    const line = cursor ? clamp(cursor[0] + down, lines.length - 1) : 0;
    const areas = lines[line] ?? [];
    const from = cursor ? cursor[1] : -1;
    // Up and down keep to the same place across the drawing.
    const below = atCursor && down ? areas.findLastIndex(({ x }) => x <= atCursor.x + 1) : from + right;
    const item = clamp(below, areas.length - 1);
    setCursor([line, item]);
    onPoint(areas[item]?.subject ?? null);
  }

  /** @param {Pointing['onPoint']} [also] */
  function leave(also) {
    setCursor(null);
    onPoint(null);
    also?.(null);
  }

  /** @param {Area} area */
  const highlight = (area) =>
    rect(
      { ...area, width: Math.max(MIN_LIT, area.width), height: Math.max(MIN_LIT, area.height) },
      `splits-lit is-${area.subject.kind}`,
    );
  return h(
    'svg',
    {
      class: 'splits-drawing',
      width,
      height,
      role: 'application',
      'aria-roledescription': 'diagram',
      'aria-label': `${label}. The arrow keys move, and Enter selects.`,
      tabindex: 0,
      onKeyDown,
      onBlur: () => leave(),
      onPointerMove: (/** @type {PointerEvent} */ event) => onPoint(subjectAt(lines, event)),
      onPointerLeave: () => onPoint(null),
      onClick: (/** @type {MouseEvent} */ event) => onPress(subjectAt(lines, event)),
    },
    shapes,
    h(
      'g',
      null,
      [...lines.flat(), ...parts].filter(({ subject }) => lit.has(subjectKey(subject))).map(highlight),
    ),
    labels,
    atCursor &&
      rect(
        { x: atCursor.x - 2, y: atCursor.y - 2, width: atCursor.width + 4, height: atCursor.height + 4 },
        'splits-cursor',
      ),
  );
}
