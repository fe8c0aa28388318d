/** @import { Layout } from '../layout/layout.js' */
/** @import { Target } from '../../../state/target.js' */
import { h } from 'preact';
import { placeCell, stackCells } from '../layout/stack.js';

/** @typedef {{vertex: string, task: number}} Task */

/**
 * A learner's prediction of the plan.
 * @typedef {object} Prediction
 * @property {Task[][]} marks Each is a task, or the two ends of a route.
 * @property {string} help How to pick, for the caption.
 * @property {(target: Target) => void} onPress
 */

/** The gap between a task and the ring around it. */
const CLEARANCE = 3;

/**
 * Draws a prediction over the physical plan, in dashes so that the plan shows through.
 * @param {Layout} layout
 * @param {Prediction} prediction
 */
export function drawPrediction({ axes, vertices }, { marks }) {
  /** @param {Task} task */
  const place = ({ vertex, task }) => {
    const placed = vertices.find((v) => v.vertex.name === vertex);
    if (!placed) return [];
    const { stack } = placed;
    return stackCells(placed.vertex.parallelism, stack.taskLength)
      .filter((cell) => cell.task === task)
      .map((cell) => placeCell(stack, cell));
  };
  return h(
    'g',
    { class: 'fig-prediction' },
    marks.map((tasks) => {
      const ends = tasks.flatMap(place);
      // An edit of the DAG may have removed a task.
      if (ends.length < tasks.length) return null;
      const [from, to] = ends;
      if (!to) {
        const ring = axes.box(from.u, from.v, from.depth + 2 * CLEARANCE, from.length + CLEARANCE);
        return h('rect', { ...ring, rx: 4 });
      }
      return h('path', { d: axes.line([from.u + from.depth / 2, from.v], [to.u - to.depth / 2, to.v]) });
    }),
  );
}
