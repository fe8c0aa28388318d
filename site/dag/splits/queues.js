// A row for each host and rack, with its splits in the order in which the grouper takes them.

import { h } from 'preact';
import { truncate, widthOf } from '../../diagram/text.js';
import { count, counted } from '../../ui/format.js';
import { extent, runs } from './runs.js';
import { bracket, labelRow, path, rect, text, textIn } from './shapes.js';
import { isGrouped, locationName, sizeText, splitState } from './trace.js';

/** @import { TraceLocation } from '../../../build/engine.js' */
/** @import { Area, Layout } from './drawing.js' */
/** @import { Trace } from './trace.js' */

export const MIN_ROW = 17;
const MAX_ROW = 46;
/** Every split gets this width, and then its share of the rest. */
const MIN_SPLIT = 3;
const MAX_NAME = 14;
/** The room for the mark of a queue that continues. */
const BREAK = 12;
const WIDE = 520;

/** How many splits a row has room for. @param {number} width */
export const queueCapacity = (width) => Math.floor(Math.max(40, width - 150) / 4.2);

/** @type {(trace: Trace, width: number, room: number) => Layout} */
export function layOutQueues(trace, width, room) {
  const { locations } = trace;
  const pitch = Math.floor(Math.max(MIN_ROW, Math.min(MAX_ROW, room / locations.length)));
  const names = locations.map((location) => truncate(locationName(location), MAX_NAME));
  const left = widthOf(names) + 12 + BREAK;
  // The widest note that any step can have, so that the rows hold still.
  const longest = Math.max(...locations.map(({ rawSplits }) => rawSplits));
  const right = width - BREAK - widthOf([noteText(longest, Math.min(longest, trace.rounds), width)]);
  const scale = Math.min(
    ...locations.map(({ splits }) => {
      const size = splits.reduce((sum, id) => sum + Number(trace.split(id).size), 0);
      return Math.max(0, right - left - MIN_SPLIT * splits.length) / (size || 1);
    }),
  );
  const rows = locations.map((location, i) =>
    layOutRow(trace, location, { name: names[i], top: 3 + i * pitch, pitch, left, width, scale }),
  );
  return {
    width,
    height: 4 + pitch * rows.length,
    shapes: h(
      'g',
      null,
      rows.map(({ shapes }) => shapes),
    ),
    labels: h(
      'g',
      null,
      rows.map(({ labels }) => labels),
    ),
    lines: rows.map(({ areas }) => areas),
  };
}

/** @type {(splitsLeft: number, groups: number, width: number) => string} */
const noteText = (splitsLeft, groups, width) =>
  `${width >= WIDE ? `${counted(groups, 'group')}, ` : ''}${count(splitsLeft)} left`;

/**
 * @param {Trace} trace
 * @param {TraceLocation} location
 * @param {{name: string, top: number, pitch: number, left: number, width: number, scale: number}} row
 */
function layOutRow(trace, location, { name, top, pitch, left, width, scale }) {
  const hasNumbers = pitch >= 36;
  const height = pitch - (hasNumbers ? 22 : 7);
  const middle = top + height / 2;
  const hasTurn = trace.step.location === location.index;
  /** @type {Area} */
  const heading = {
    x: 9,
    y: middle - 8,
    width: widthOf([name]) + 4,
    height: 16,
    subject: { kind: 'location', id: location.index },
  };
  const title = text(11, middle, name, hasTurn ? 'is-current' : '');
  if (location.step > trace.step.index) {
    return {
      areas: [heading],
      shapes: [],
      labels: [title, text(left, middle, 'no turn yet', 'is-muted is-prose')],
    };
  }

  let x = left;
  const boxes = location.splits.map(trace.split).map((split) => {
    const box = { x, y: top, width: MIN_SPLIT + Number(split.size) * scale, height };
    x += box.width;
    const isLost = isGrouped(trace, split) && split.location !== location.index;
    const subject = /** @type {Area['subject']} */ ({ kind: 'split', id: split.id });
    return { ...box, split, isLost, subject };
  });
  const own = boxes.filter(({ split, isLost }) => isGrouped(trace, split) && !isLost);
  const groups = runs(own, ({ split }) => split.group).map((run) => ({
    edges: extent(run),
    index: run[0].split.group,
  }));
  const shapes = [
    hasTurn && path(`M0 ${middle - 4}l7 4l-7 4z`, 'splits-turn'),
    boxes.map((box) => {
      const state = splitState(trace, box.split);
      if (!box.isLost) return rect(box, `splits-split ${state}`);
      return rect({ x: box.x + 0.5, y: middle - 1, width: box.width - 1, height: 2 }, `splits-lost ${state}`);
    }),
    groups.map(({ edges: [from, to] }) => bracket(from + 1, to - 1, top + height + 4, 'is-physical')),
  ];
  const labels = [
    title,
    location.first > 0 && text(left - 2, middle, '…', 'is-end'),
    location.first + boxes.length < location.rawSplits && text(x + 2, middle, '…'),
    boxes.map(
      (box) => !box.isLost && textIn(box, sizeText(trace, box.split.size), splitState(trace, box.split)),
    ),
    hasNumbers &&
      labelRow(
        groups.map(({ edges: [from, to], index }) => ({ x: (from + to) / 2, content: count(index) })),
        top + height + 12,
        width,
        'is-physical',
      ),
    text(width, middle, noteText(location.splitsLeft, location.groupsMade, width), 'is-end is-muted'),
  ];
  return { areas: [heading, ...boxes], shapes, labels };
}
