// The application master under the physical plan, and the path of the step that is being watched.

import { h } from 'preact';
import { drawText } from '../../diagram/marks.js';
import { widthOf } from '../../diagram/text.js';
import { selection } from '../../state/selection.js';
import { classes } from '../../ui/classes.js';
import { drawPort, PORT_SIZE, portWidth } from '../figure/draw/port.js';
import { TOPICS } from './filter.js';
import { arrowhead, placeTask, roundedPath, vertexAt, vertexLeg } from './geometry.js';
import { drawnStep } from './state.js';

/** @import { EventEnd, EventStep, Lifeline } from '../../../build/engine.js' */
/** @import { Box } from '../../diagram/layout/axes.js' */
/** @import { Layout } from '../figure/layout/layout.js' */
/** @import { PlacedTask, XY } from './geometry.js' */

const GAP = 10;
const MIN_WIDTH = 300;
const WIDE = 640;
const HEADING_WIDTH = 170;
const HANDLER_HEIGHT = 22;

/** The figure names one class of a step: the first of these that takes part. @type {Lifeline[]} */
const HANDLERS = ['EdgeManagerPlugin', 'VertexManagerPlugin', 'VertexImpl', 'TaskAttemptImpl'];
const FAILURES = TOPICS.failures.kinds ?? [];

/** @param {EventStep} step */
function handlerOf({ hops, kind }) {
  // The edge managers only supply a new attempt's counts.
  const candidates = kind === 'attempt-scheduled' ? HANDLERS.slice(2) : HANDLERS;
  const participants = hops.flatMap(({ from, to }) => [to, from]);
  return candidates.flatMap((lifeline) => participants.filter((p) => p.lifeline === lifeline))[0];
}

/**
 * Marks a task at one end of the step, and numbers its output or input.
 * @param {PlacedTask | null} task
 * @param {EventEnd | undefined} end
 */
function drawEnd(task, end) {
  if (!task || !end) return null;
  const { box } = task;
  const centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const height = Math.max(16, box.height);
  const width = Math.max(box.width, task.isDrawn ? 0 : widthOf([`${end.task}`]) + 4);
  const outline = { x: centre.x - width / 2, y: centre.y - height / 2, width, height, rx: 2 };
  return [
    h('rect', { class: classes('fig-event-task', !task.isDrawn && 'is-left-out'), ...outline }),
    !task.isDrawn && drawText(`${end.task}`, centre, 'fig-index'),
    end.output !== undefined && drawTaskPort('output', end.output, task.port(1), centre),
    end.input !== undefined && drawTaskPort('input', end.input, task.port(-1), centre),
  ];
}

/** @type {(kind: 'input' | 'output', index: number, at: XY, task: XY) => import('preact').ComponentChild} */
function drawTaskPort(kind, index, at, task) {
  const text = `${index}`;
  // A wide number grows away from its task.
  const x = at.x + (Math.sign(Math.round(at.x - task.x)) * (portWidth(text) - PORT_SIZE)) / 2;
  return drawPort(kind, text, { x, y: at.y });
}

/** @param {XY[]} points */
const drawArrow = (points, name = '') =>
  h(
    'g',
    { class: classes('fig-event-path', name) },
    h('path', { d: roundedPath(points), pathLength: 1 }),
    h('path', { class: 'fig-event-tip', d: arrowhead(points) }),
  );

/**
 * The path between a task and the nearest side of the handler's box.
 * @type {(leg: XY[], handler: Box) => XY[]}
 */
function joinHandler(leg, { x, y, width }) {
  const foot = leg[leg.length - 1];
  if (foot.x < x - 14) return [...leg, { x, y: foot.y }];
  if (foot.x > x + width + 14) return [...leg, { x: x + width, y: foot.y }];
  const inside = Math.max(x + 6, Math.min(x + width - 6, foot.x));
  const above = [foot.x, inside].map((at) => ({ x: at, y: y - 14 }));
  return [...leg.slice(0, -1), ...(inside === foot.x ? [] : above), { x: inside, y }];
}

/**
 * Where the step's class stands in the application master: between the two paths, or else near its vertex.
 * @param {Layout} layout
 * @param {EventStep} step
 * @param {(XY[] | undefined)[]} legs
 */
function handlerCentre(layout, step, legs) {
  const feet = legs.flatMap((leg) => leg?.at(-1)?.x ?? []);
  if (feet.length === 2) return (feet[0] + feet[1]) / 2;
  const box = (vertexAt(layout, step.to) ?? vertexAt(layout, step.from))?.stack.box;
  return box && layout.width > WIDE ? box.x + box.width / 2 : layout.width / 2;
}

/** @type {(x: number, master: Box) => import('preact').ComponentChild} */
const drawHeading = (x, { y, height }) =>
  drawText('Application master', { x, y: y + height - 13 }, 'fig-heading');

/** @param {{layout: Layout, step: EventStep, master: Box}} props */
function StepPath({ layout, step, master }) {
  const level = master.y + 8 + HANDLER_HEIGHT / 2;
  const [from, to] = [step.from, step.to].map((end) => placeTask(layout, end, selection.value, level));
  // A path uses the side of a task that the step's wire does not, and a read error travels against the flow.
  const flow = step.kind === 'input-read-error-event' ? -1 : 1;
  const leaving = from?.leg(-flow);
  const arriving = step.kind === 'context-call' ? vertexLeg(layout, step.to, level) : to?.leg(flow);
  const handler = handlerOf(step);
  const full = handler ? `${handler.class} of ${handler.owner}` : '';
  const label = handler && widthOf([full]) + 64 > master.width ? handler.class : full;
  const width = Math.max(widthOf([label]) + 12, handler ? 0 : HEADING_WIDTH);
  const wanted = handlerCentre(layout, step, [leaving, arriving]) - width / 2;
  const x = Math.max(master.x + 4, Math.min(master.x + master.width - width - 4, wanted));
  const box = { x, y: level - HANDLER_HEIGHT / 2, width, height: HANDLER_HEIGHT };
  return [
    // Only a part of a wide figure is in view.
    drawHeading(master.width > WIDE ? x + width / 2 : master.x + master.width / 2, master),
    h(
      'g',
      { class: classes('fig-event', FAILURES.includes(step.kind) && 'is-failure') },
      handler && [
        leaving && drawArrow(joinHandler(leaving, box)),
        arriving && drawArrow(joinHandler(arriving, box).reverse(), leaving && 'is-second'),
        h('rect', { class: 'fig-event-handler', ...box, rx: 2 }),
        drawText(label, { x: x + width / 2, y: level }, 'fig-event-class'),
      ],
      drawEnd(from, step.from),
      drawEnd(to, step.to),
    ),
  ];
}

/** @param {{layout: Layout, height: number}} props */
export function ApplicationMaster({ layout, height }) {
  const step = drawnStep.value;
  const width = Math.max(MIN_WIDTH, layout.width - 2);
  const x = layout.axes.narrow ? 1 : (layout.width - width) / 2;
  const master = { x, y: layout.height + GAP, width, height: height - GAP - 6 };
  return h(
    'g',
    { class: 'fig-events' },
    h('rect', { class: 'fig-master', ...master, rx: 2 }),
    step
      ? h(StepPath, { key: `${step.position} ${step.index}`, layout, step, master })
      : drawHeading(x + width / 2, master),
  );
}
