// A column for each group, filled with its splits up to the limit, over the round that made it.

import { h } from 'preact';
import { CHAR, LINE, widthOf } from '../../diagram/text.js';
import { count, counted } from '../../ui/format.js';
import { extent, runs } from './runs.js';
import { bracket, fits, labelRow, path, rect, text, textIn } from './shapes.js';
import { PHASE_NAMES, sizeText, splitState } from './trace.js';

/** @import { GroupingPhase, TraceGroup } from '../../../build/engine.js' */
/** @import { Area, Box, Layout } from './drawing.js' */
/** @import { Trace } from './trace.js' */

const LEFT = 82;
const RIGHT = 4;
const TOP = 18;
const MIN_COLUMN = 5;
const MAX_COLUMN = 180;
const LANE = LINE + 4;
/** The room above the limit, for the split that does not fit. */
const HEADROOM = 1.3;

/** How many groups the chart has room for. @param {number} width */
export const groupCapacity = (width) => Math.max(1, Math.floor((width - LEFT - RIGHT) / MIN_COLUMN));

/**
 * @typedef {object} Chart
 * @property {Trace} trace
 * @property {number} pitch
 * @property {number} base The y of the axis.
 * @property {(size: number | bigint, splits: number) => number} heightOf In bytes, or in splits if only those are limited.
 * @property {(phase: GroupingPhase) => number} limitOf The y of a phase's limit.
 * @property {(Box & {group: TraceGroup})[]} slots The place of each group, made or not.
 */

/** @type {(trace: Trace, width: number, height: number) => Layout} */
export function layOutGroups(trace, width, height) {
  const lanes = trace.rounds === 0 ? 1 : height < 170 ? 2 : 3;
  const chart = makeChart(trace, width, height - lanes * LANE - 4);
  const made = chart.slots.filter(({ group }) => group.step.index <= trace.step.index);
  const columns = made.map((slot) => layOutColumn(chart, slot));
  const parts = columns.flatMap(({ boxes }) => boxes);
  const shapes = [
    columns.map(({ shapes }) => shapes),
    candidate(chart),
    path(`M${LEFT} ${chart.base}H${extent(chart.slots)[1]}`),
  ];
  const labels = [
    columns.map(({ labels }) => labels),
    limits(chart),
    desiredCount(chart),
    groupLane(chart, made),
    lanes > 1 &&
      lane(
        chart,
        1,
        'round',
        runs(made, ({ group }) => group.step.round),
        ({ round }) => count(round),
      ),
    lanes > 2 &&
      lane(
        chart,
        2,
        'phase',
        runs(made, ({ group }) => group.step.phase),
        ({ phase }) => PHASE_NAMES[trace.phases[phase].kind],
      ),
  ];
  return {
    width,
    height,
    shapes: h('g', null, shapes),
    labels: h('g', null, labels),
    lines: [columns.map(({ area }) => area)],
    parts,
  };
}

/** @type {(trace: Trace, width: number, base: number) => Chart} */
function makeChart(trace, width, base) {
  const { groups, phases } = trace;
  const byCount = phases.length > 0 && phases[0].maxBytes === undefined;
  /** @type {(size: number | bigint | undefined, splits: number | bigint | undefined) => number} */
  const measure = (size, splits) => Math.max(0, Number(byCount ? splits : size));
  const max = Math.max(
    1,
    ...phases.map(({ maxBytes, maxSplits }) => HEADROOM * measure(maxBytes, maxSplits)),
    ...groups.map(({ step }) => measure(step.size, step.rawSplits)),
  );
  const scale = (base - TOP) / max;
  const pitch = Math.min(MAX_COLUMN, (width - LEFT - RIGHT) / groups.length);
  return {
    trace,
    pitch,
    base,
    heightOf: (size, splits) => measure(size, splits) * scale,
    limitOf: ({ maxBytes, maxSplits }) => base - measure(maxBytes, maxSplits) * scale,
    slots: groups.map((group, i) => ({
      group,
      x: LEFT + i * pitch,
      y: TOP,
      width: pitch,
      height: base - TOP,
    })),
  };
}

/** A box in a slot, standing on `bottom`. @type {(slot: Box, bottom: number, height: number) => Box} */
function stacked({ x, width }, bottom, height) {
  const gap = Math.max(1, width * 0.12);
  const y = Math.max(TOP, bottom - height);
  return { x: x + gap, y, width: width - 2 * gap, height: Math.max(0, bottom - y) };
}

/** @type {(chart: Chart, slot: Chart['slots'][number]) => {area: Area, boxes: Area[], shapes: unknown, labels: unknown}} */
function layOutColumn({ trace, base, heightOf }, slot) {
  const { index, step, splits } = slot.group;
  const whole = stacked(slot, base, heightOf(step.size, step.rawSplits));
  let bottom = base;
  const boxes = splits.map(trace.split).map((split) => {
    const box = stacked(slot, bottom, heightOf(split.size, 1));
    bottom = box.y;
    return { ...box, split, subject: /** @type {Area['subject']} */ ({ kind: 'split', id: split.id }) };
  });
  const state = splitState(trace, boxes[0].split);
  const unlisted = { ...whole, height: bottom - whole.y };
  const more = step.rawSplits - splits.length;
  return {
    area: { ...whole, subject: { kind: 'group', id: index } },
    boxes,
    shapes: [
      more > 0 && rect(unlisted, `splits-split is-many ${state}`),
      boxes.map((box) => rect(box, `splits-split ${state}`)),
    ],
    labels: [
      boxes.map((box) => textIn(box, sizeText(trace, box.split.size), state)),
      more > 0 && textIn(unlisted, `+${count(more)}`, state),
    ],
  };
}

/** What the step tried and refused: the split that did not fit, or a group that was too small. @param {Chart} chart */
function candidate({ trace, slots, base, heightOf }) {
  const { next, reason, groupsMade, size, rawSplits } = trace.step;
  if (next < 0 && reason !== 'too-small') return null;
  const index = trace.firstGroup + groupsMade - (next < 0 ? 0 : 1);
  const slot = slots.find(({ group }) => group.index === index);
  if (!slot) return null;
  const height = heightOf(size, rawSplits);
  const box =
    next < 0
      ? stacked(slot, base, height)
      : stacked(slot, base - height, heightOf(trace.split(next).size, 1));
  return [
    rect(box, 'splits-split is-next'),
    textIn(box, sizeText(trace, next < 0 ? size : trace.split(next).size)),
  ];
}

/** The limit that each group was made under, and the step's limit and half of it on the axis. @param {Chart} chart */
function limits({ trace, slots, base, limitOf }) {
  const { phases, step } = trace;
  if (phases.length === 0) return null;
  const phaseOf = (/** @type {TraceGroup} */ group) =>
    group.step.index <= step.index ? group.step.phase : step.phase;
  const lines = runs(slots, ({ group }) => phaseOf(group)).map((run) => {
    const [[from, to], y] = [extent(run), limitOf(phases[phaseOf(run[0].group)])];
    return [
      path(`M${from} ${y}H${to}`, 'splits-limit'),
      path(`M${from} ${(y + base) / 2}H${to}`, 'splits-half'),
    ];
  });
  const phase = phases[step.reason === 'result' ? phaseOf(slots[0].group) : step.phase];
  const y = limitOf(phase);
  const limit =
    phase.maxBytes === undefined ? counted(phase.maxSplits ?? 0, 'split') : sizeText(trace, phase.maxBytes);
  const label = Math.min(y, base - LINE / 2);
  return [
    lines,
    text(LEFT - 6, label - LINE + 2, 'limit', 'is-end is-logical is-prose'),
    text(LEFT - 6, label, limit, 'is-end is-logical'),
    base - y > 2.5 * LINE && text(LEFT - 6, (y + base) / 2, 'half', 'is-end is-muted is-prose'),
  ];
}

/** A line after the last of the desired groups. @param {Chart} chart */
function desiredCount({ trace, slots, base }) {
  const slot = slots.find(({ group }) => group.index === trace.firstGroup + trace.desired - 1);
  if (!slot) return null;
  const [x, label] = [slot.x + slot.width, `${count(trace.desired)} desired`];
  const fitsBefore = fits(label, x - LEFT);
  return [
    path(`M${x} 2V${base}`, 'splits-limit'),
    text(x + (fitsBefore ? -5 : 5), 7, label, `is-logical ${fitsBefore ? 'is-end' : ''}`),
  ];
}

/** @type {(chart: Chart, made: Chart['slots']) => unknown} */
function groupLane({ slots, pitch, base }, made) {
  const widest = widthOf([count(slots[slots.length - 1].group.index)]) + 2 * CHAR;
  const every = [1, 2, 5, 10, 20].find((n) => n * pitch >= widest) ?? 50;
  const numbers = made
    .map(({ x, group }) => ({ x: x + pitch / 2, content: count(group.index), index: group.index }))
    .filter(({ x, content, index }) => index % every === 0 && x - widthOf([content]) / 2 >= LEFT - 4);
  const y = base + LINE / 2 + 3;
  return [
    text(LEFT - 6, y, 'group', 'is-end is-muted is-prose'),
    labelRow(numbers, y, extent(slots)[1], 'is-physical'),
  ];
}

/**
 * A named bracket under each run of columns.
 * @type {(chart: Chart, row: number, title: string, spans: Chart['slots'][], nameOf: (step: TraceGroup['step']) => string) => unknown}
 */
function lane({ slots, base }, row, title, spans, nameOf) {
  const top = base + row * LANE + 5;
  const names = spans.map((span) => {
    const [from, to] = extent(span);
    return { from, to, x: (from + to) / 2, content: nameOf(span[0].group.step) };
  });
  return [
    text(LEFT - 6, top + 8, title, 'is-end is-muted is-prose'),
    names.map(({ from, to }) => bracket(from + 1, to - 1, top, 'is-muted')),
    labelRow(
      names.filter(({ x, content }) => x - widthOf([content]) / 2 >= LEFT - 4),
      top + 8,
      extent(slots)[1],
      'is-muted',
    ),
  ];
}
