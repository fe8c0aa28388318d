/** @import { Layout } from '../layout/layout.js' */
/** @import { Scene } from './marks.js' */
import { h } from 'preact';
import { classes, drawText } from './marks.js';

/**
 * What joins the wings: a centre line from each vertex to its tasks. Vertices of one rank share
 * theirs, so it is drawn only between the wings, until one of them is in focus.
 * @param {Layout} layout
 * @param {Scene} scene
 */
export function drawStruts({ vertices, divide }, { axes, focus }) {
  const struts = vertices.map(({ vertex, slot, box, stack }) => {
    const rank = vertices.filter((other) => other.slot.layer === slot.layer);
    const lit = focus !== null && 'vertex' in focus && focus.vertex === vertex.name;
    if (!lit && rank[rank.length - 1].slot !== slot) return null;
    const start = (axes.down ? box.x : box.y) + axes.across(box);
    const end = lit ? stack : rank[0].stack;
    return h('path', {
      key: vertex.name,
      class: classes('fig-strut', lit && 'is-lit'),
      d: axes.line([
        [stack.u, start + 3],
        [stack.u, end.v - end.length / 2 - 3],
      ]),
    });
  });
  const [upper, lower] = axes.down
    ? [
        { x: 2, y: 8 },
        { x: divide, y: 8 },
      ]
    : [
        { x: 8, y: 12 },
        { x: 8, y: divide + 12 },
      ];
  return h(
    'g',
    null,
    struts,
    drawText('Logical', upper, 'fig-heading fig-logical', 'start'),
    drawText('Physical', lower, 'fig-heading fig-physical', 'start'),
  );
}
