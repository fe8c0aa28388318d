// The part of a figure beside or under the overview, which has the physical plan of the selection.

import { h } from 'preact';
import { useRef } from 'preact/hooks';
import { button } from '../../ui/controls.js';
import { contains, fittingScale } from '../view.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Space } from '../space.js' */
/** @import { Size } from '../view.js' */
/** @import { Arrangement } from './arrange.js' */

/** The heading's height, and what the border and the padding take of the width. As in overview.css. */
const [HEADING, INSET] = [48, 6];
const MAX_ENLARGEMENT = 1.35;

/**
 * @typedef {object} AsideProps
 * @property {Space} space
 * @property {Arrangement} arrangement
 * @property {string} title
 * @property {ComponentChildren} [note]
 * @property {ComponentChildren} [buttons]
 * @property {(size: Size) => (Size & {label: string, content: ComponentChildren})[]} draw One or more drawings.
 */

/** @param {AsideProps} props */
export function Aside({ space, arrangement: { overview, side }, title, note, buttons, draw }) {
  const { x = 0, y = 0, width, height } = { ...space, ...space.box };
  const [left, top] = side === 'right' ? [overview.width, 0] : [0, overview.height];
  const box = { x: x + left, y: y + top, width: width - left, height: height - top };

  // Selecting a task opens Details, which must not rearrange the tasks under the pointer.
  const settled = useRef(box);
  const at = space.pointer();
  if (!at || !contains(box, at)) settled.current = box;
  const size = { width: settled.current.width - INSET, height: settled.current.height - HEADING };

  const drawings = draw(size);
  const whole = {
    width: Math.max(...drawings.map((drawing) => drawing.width)),
    height: drawings.reduce((sum, drawing) => sum + drawing.height, 0),
  };
  const scale = Math.max(1, Math.min(MAX_ENLARGEMENT, fittingScale(whole, size)));
  return h(
    'div',
    { class: `fig-aside is-${side}`, style: { '--left': `${left}px`, '--top': `${top}px` } },
    h(
      'div',
      { class: 'fig-aside-head' },
      buttons,
      h(
        'p',
        null,
        h('span', { class: 'label physical' }, 'Physical'),
        ' ',
        h('code', null, title),
        h('small', null, note),
      ),
    ),
    h(
      'div',
      {
        class: 'fig-aside-body',
        key: title,
        tabindex: 0,
        role: 'group',
        'aria-label': `Physical plan of ${title}`,
      },
      h(
        'div',
        { style: { width: `${Math.max(size.width, whole.width)}px`, minHeight: `${size.height}px` } },
        drawings.map(({ width, height, label, content }) =>
          h(
            'svg',
            {
              role: 'img',
              'aria-label': label,
              viewBox: `0 0 ${width} ${height}`,
              width: Math.floor(width * scale),
              height: Math.floor(height * scale),
            },
            content,
          ),
        ),
      ),
    ),
  );
}

/**
 * The − and + of a vertex, for which the overview has no room.
 * @param {string} vertex
 * @param {import('../marks.js').Scene} scene
 * @param {string} noun
 */
export const drawStepButtons = (vertex, { onStep }, noun) =>
  onStep &&
  h(
    'div',
    { class: 'fig-controls' },
    h(
      'span',
      null,
      button('−', () => onStep(vertex, -1), { 'aria-label': `Remove a ${noun} from ${vertex}` }),
      button('+', () => onStep(vertex, 1), { 'aria-label': `Add a ${noun} to ${vertex}` }),
    ),
  );
