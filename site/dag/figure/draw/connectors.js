import { h } from 'preact';
import { drawText } from '../../../diagram/marks.js';
import { classes } from '../../../ui/classes.js';

/** @import { Layout } from '../layout/layout.js' */
/** @import { DagScene, DrawLayout } from '../types.js' */

/**
 * Draws each plan's heading, and a dotted line from each vertex to its tasks. Vertices of one rank share a
 * line, so it is drawn only between the two plans unless one of those vertices is in focus.
 * @type {DrawLayout}
 */
export function drawConnectors({ vertices, logical, physical }, { axes, focus }) {
  const connectors = vertices.map(({ vertex, slot, box, stack }) => {
    const rank = vertices.filter((other) => other.slot.layer === slot.layer);
    const highlighted = focus !== null && 'vertex' in focus && focus.vertex === vertex.name;
    if (!highlighted && rank[rank.length - 1].slot !== slot) return null;
    const start = (axes.down ? box.x : box.y) + axes.across(box);
    const end = highlighted ? stack : rank[0].stack;
    return h('path', {
      key: vertex.name,
      class: classes('fig-connector', highlighted && 'is-highlighted'),
      d: axes.line([stack.u, start + 3], [stack.u, end.v - end.length / 2 - 3]),
    });
  });
  return h(
    'g',
    null,
    connectors,
    drawHeading('Logical', logical, axes),
    drawHeading('Physical', physical, axes),
  );
}

/**
 * Draws a plan's name on a line that spans the plan.
 * @param {string} name
 * @param {Layout['logical']} extent
 * @param {DagScene['axes']} axes
 */
function drawHeading(name, { start, end }, axes) {
  const { x, y } = axes.xy(8, axes.down ? start : (start + end) / 2);
  return h(
    'g',
    { class: `fig-${name.toLowerCase()}` },
    h('path', { class: 'fig-hairline', d: axes.line([17.5, start], [17.5, end]) }),
    h(
      'g',
      { transform: `translate(${x} ${y}) rotate(${axes.down ? 0 : -90})` },
      drawText(name, { x: 0, y: 0 }, 'fig-heading', axes.down ? 'start' : 'middle'),
    ),
  );
}
