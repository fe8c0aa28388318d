import { h } from 'preact';

/** @import { Box } from './layout/axes.js' */
/** @import { Scene } from './marks.js' */

/** The size of a touch target, and the height of the row of a vertex's box that shows its count. */
export const TOUCH = 44;
export const COUNT_ROW = 26;

/**
 * @param {{vertex: {name: string}, box: Box}} placed
 * @param {number} by
 * @param {Scene} scene
 */
export function drawStepper({ vertex, box }, by, { onStep }, noun = 'task') {
  const x = by < 0 ? box.x : box.x + box.width - COUNT_ROW;
  const y = box.y + box.height - COUNT_ROW;
  const half = COUNT_ROW / 2;
  return h(
    'g',
    {
      class: 'fig-stepper',
      role: 'button',
      'aria-label': `${by < 0 ? `Remove a ${noun} from` : `Add a ${noun} to`} ${vertex.name}`,
      onClick: (/** @type {Event} */ event) => {
        event.stopPropagation();
        onStep?.(vertex.name, by);
      },
    },
    h('rect', { class: 'fig-touch', x: x + half - TOUCH / 2, y, width: TOUCH, height: TOUCH }),
    h('rect', { class: 'fig-key', x, y, width: COUNT_ROW, height: COUNT_ROW, rx: 3 }),
    h('path', { class: 'fig-hairline', d: `M${by < 0 ? x + COUNT_ROW : x} ${y}v${COUNT_ROW}` }),
    h('path', { class: 'fig-sign', d: `M${x + half - 5} ${y + half}h10${by > 0 ? 'm-5 -5v10' : ''}` }),
  );
}
