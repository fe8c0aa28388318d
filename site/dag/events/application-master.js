// The application master under the physical plan, and the path of the step that is being watched.

import { h } from 'preact';
import { drawText } from '../../diagram/marks.js';
import { widthOf } from '../../diagram/text.js';
import { selection } from '../../state/selection.js';
import { classes } from '../../ui/classes.js';
import { arrowhead, placeTask, roundedPath } from './geometry.js';
import { drawnStep } from './state.js';

/** @import { EventEnd, EventStep, Lifeline } from '../../../build/engine.js' */
/** @import { Box } from '../../diagram/layout/axes.js' */
/** @import { Layout } from '../figure/layout/layout.js' */
/** @import { PlacedTask, XY } from './geometry.js' */

const GAP = 10;
const MIN_WIDTH = 300;
const HANDLER_HEIGHT = 22;

/** The figure names one class of a step: the first of these that takes part. @type {Lifeline[]} */
const HANDLERS = ['EdgeManagerPlugin', 'VertexManagerPlugin', 'VertexImpl', 'TaskAttemptImpl'];
const FAILURES = ['input-read-error-event', 'output-failed', 'input-failed-event', 'failure'];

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
    end.output !== undefined && drawPort('output', end.output, task.port(1), centre),
    end.input !== undefined && drawPort('input', end.input, task.port(-1), centre),
  ];
}

/** @type {(kind: 'input' | 'output', index: number, at: XY, task: XY) => import('preact').ComponentChild} */
function drawPort(kind, index, at, task) {
  const width = Math.max(16, widthOf([`${index}`]) + 4);
  // A wide number grows away from its task.
  const x = at.x + (Math.sign(Math.round(at.x - task.x)) * (width - 16)) / 2;
  return h(
    'g',
    { class: `fig-port is-${kind}` },
    h('rect', { x: x - width / 2, y: at.y - 8, width, height: 16, rx: kind === 'input' ? 8 : 0 }),
    drawText(`${index}`, { x, y: at.y }, 'fig-index'),
  );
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

/** @param {{layout: Layout, step: EventStep, master: Box}} props */
function StepPath({ layout, step, master }) {
  const level = master.y + 8 + HANDLER_HEIGHT / 2;
  const [from, to] = [step.from, step.to].map((end) => placeTask(layout, end, selection.value, level));
  // A path uses the side of a task that the step's wire does not.
  const leaving = from?.leg(step.from?.input === undefined ? -1 : 1);
  const arriving = to?.leg(step.kind === 'input-read-error-event' ? -1 : 1);
  const handler = handlerOf(step);
  const ends = [drawEnd(from, step.from), drawEnd(to, step.to)];
  const name = classes('fig-event', FAILURES.includes(step.kind) && 'is-failure');
  if (!handler) return h('g', { class: name }, ends);

  const full = `${handler.class} of ${handler.owner}`;
  const label = widthOf([full]) + 64 <= master.width ? full : handler.class;
  const width = widthOf([label]) + 12;
  const feet = [leaving, arriving].flatMap((leg) => leg?.at(-1)?.x ?? []);
  const middle = feet.length === 2 ? (feet[0] + feet[1]) / 2 : master.x + master.width / 2;
  const x = Math.max(master.x + 4, Math.min(master.x + master.width - width - 4, middle - width / 2));
  const box = { x, y: level - HANDLER_HEIGHT / 2, width, height: HANDLER_HEIGHT };
  return h(
    'g',
    { class: name },
    leaving && drawArrow(joinHandler(leaving, box)),
    arriving && drawArrow(joinHandler(arriving, box).reverse(), leaving && 'is-second'),
    h('rect', { class: 'fig-event-handler', ...box, rx: 2 }),
    drawText(label, { x: x + width / 2, y: level }, 'fig-event-class'),
    ends,
  );
}

/** @param {{layout: Layout, height: number}} props */
export function ApplicationMaster({ layout, height }) {
  const step = drawnStep.value;
  const width = Math.max(MIN_WIDTH, layout.width);
  const x = layout.axes.narrow ? 0 : (layout.width - width) / 2;
  const master = { x, y: layout.height + GAP, width, height: height - GAP - 6 };
  return h(
    'g',
    { class: 'fig-events' },
    h('rect', { class: 'fig-master', ...master, rx: 2 }),
    drawText('Application master', { x: x + width / 2, y: master.y + master.height - 13 }, 'fig-heading'),
    step && h(StepPath, { key: `${step.position} ${step.index}`, layout, step, master }),
  );
}
