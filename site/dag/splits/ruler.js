// The files, end to end on a ruler of bytes, above the splits that they are cut into.

import { h } from 'preact';
import { CHAR, truncate } from '../../diagram/text.js';
import { count } from '../../ui/format.js';
import { extent, runs } from './runs.js';
import { path, rect, text, textIn } from './shapes.js';
import { sizeText, splitState, unitOf } from './trace.js';

/** @import { Area, Layout } from './drawing.js' */
/** @import { Trace } from './trace.js' */

const MARGIN = 2;
const TICK_GAP = 110;
const MIN_NAME = 8;

/**
 * How many splits the ruler has room for. An input of many pages anyway gets wider splits, to show the cuts.
 * @type {(width: number, splits: number) => number}
 */
export const rulerCapacity = (width, splits) => Math.floor(width / (splits > width ? 17 : 3));

/** @type {(trace: Trace, width: number, roomy: boolean) => Layout} */
export function layOutRuler(trace, width, roomy) {
  const splits = trace.ruler.map(trace.split);
  const bytes = splits.reduce((sum, { length }) => sum + Number(length), 0);
  const scale = (width - 2 * MARGIN) / (bytes || 1);
  const [fileHeight, splitHeight] = roomy ? [18, 24] : [10, 14];
  const axis = MARGIN + fileHeight + splitHeight + 6;

  let x = MARGIN;
  const boxes = splits.map((split) => {
    const box = { x, y: MARGIN + fileHeight + 3, width: Number(split.length) * scale, height: splitHeight };
    x += box.width;
    return { ...box, split, subject: /** @type {Area['subject']} */ ({ kind: 'split', id: split.id }) };
  });
  const files = runs(boxes, ({ split }) => split.fileIndex).map((run) => {
    const [from, to] = extent(run);
    const { file, fileIndex } = run[0].split;
    const subject = /** @type {Area['subject']} */ ({ kind: 'file', id: fileIndex });
    return { x: from, y: MARGIN, width: to - from, height: fileHeight, file, subject };
  });
  const ticks = ticksOf(trace, bytes, scale, width);

  const shapes = [
    files.map((box) => rect(box, 'splits-file')),
    boxes.map((box) => rect(box, `splits-split ${splitState(trace, box.split)}`)),
    path(`M${MARGIN} ${axis}H${width - MARGIN}${ticks.map((tick) => `M${tick.x} ${axis}v5`).join('')}`),
  ];
  const labels = [
    files.map((box) => {
      const columns = Math.floor((box.width - 4) / CHAR);
      return columns >= Math.min(MIN_NAME, box.file.length) && textIn(box, truncate(box.file, columns));
    }),
    boxes.map((box) => textIn(box, sizeText(trace, box.split.length), splitState(trace, box.split))),
    ticks.map(
      (tick) => tick.x + tick.label.length * CHAR < width && text(tick.x, axis + 13, tick.label, 'is-muted'),
    ),
  ];
  return {
    width,
    height: axis + 21,
    shapes: h('g', null, shapes),
    labels: h('g', null, labels),
    lines: [files, boxes],
  };
}

/** Round positions on the ruler. @type {(trace: Trace, bytes: number, scale: number, width: number) => {x: number, label: string}[]} */
function ticksOf(trace, bytes, scale, width) {
  const start = Number(trace.rulerOffset);
  const gap = Math.max(1, bytes / Math.max(2, width / TICK_GAP));
  const unit = unitOf(trace, Math.min(gap * 10, start + bytes));
  const power = 10 ** Math.floor(Math.log10(gap / unit.bytes));
  const step = power * ([1, 2, 5].find((n) => n * power * unit.bytes >= gap) ?? 10);
  const first = Math.ceil(start / unit.bytes / step);
  const last = Math.floor((start + bytes) / unit.bytes / step);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step).map((value) => ({
    x: MARGIN + (value * unit.bytes - start) * scale,
    label: value ? `${count(value)} ${unit.name}` : '0',
  }));
}
