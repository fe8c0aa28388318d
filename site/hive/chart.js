// The chart of a sweep: a band between each count's lower and upper bound, over evenly spaced values.

import { h } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { widthOf } from '../diagram/text.js';
import { classes } from '../ui/classes.js';
import { count } from '../ui/format.js';
import { countAxis } from './scale.js';

/** @import { Sweep, SweepPoint } from '../../build/engine.js' */

const HEIGHT = 248;
const TOP = 48;
const BOTTOM = HEIGHT - 28;
const GAP = 8;

/** The chart is drawn at its real width, so that its labels keep their size. */
function useWidth() {
  const container = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [width, setWidth] = useState(320);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width && setWidth(contentRect.width),
    );
    if (container.current) observer.observe(container.current);
    return () => observer.disconnect();
  }, []);
  return { container, width };
}

/**
 * @param {SweepPoint[]} points
 * @param {number} width
 */
function layOut(points, width) {
  const known = points.filter(({ low }) => low >= 0);
  const axis = countAxis(
    Math.min(...known.map(({ low }) => low)),
    Math.max(0, ...known.map(({ high }) => high)),
  );
  const left = widthOf(axis.ticks.map(count)) + GAP;
  const pitch = (width - left) / points.length;
  /** @param {SweepPoint} point */
  const x = (point) => left + (points.indexOf(point) + 0.5) * pitch;
  /** @param {number} tasks */
  const y = (tasks) => BOTTOM - axis.share(tasks) * (BOTTOM - TOP);
  /** Centres a label on a point, as far as the edges allow. @type {(point: SweepPoint, text: string) => number} */
  const centre = (point, text) =>
    Math.max(widthOf([text]) / 2, Math.min(x(point), width - widthOf([text]) / 2));
  return { known, axis, left, pitch, x, y, centre };
}

/**
 * The points whose labels fit under the axis without overlap. Earlier points take priority.
 * @param {SweepPoint[]} points
 * @param {ReturnType<typeof layOut>} layout
 */
function labelled(points, { centre }) {
  /** @type {(a: SweepPoint, b: SweepPoint) => boolean} */
  const clear = (a, b) =>
    Math.abs(centre(a, a.tick) - centre(b, b.tick)) >= (widthOf([a.tick]) + widthOf([b.tick])) / 2 + GAP;
  /** @type {SweepPoint[]} */
  const kept = [];
  for (const point of points) if (kept.every((other) => clear(point, other))) kept.push(point);
  return kept;
}

/** @param {{sweep: Sweep, picked: SweepPoint, onPick: (point: SweepPoint) => void}} props */
export function Chart({ sweep: { title, points }, picked, onPick }) {
  const { container, width } = useWidth();
  const layout = layOut(points, width);
  const { known, axis, left, pitch, x, y, centre } = layout;
  const now = points.find(({ current }) => current) ?? picked;
  const at = points.indexOf(picked);
  const highs = known.map((point) => `${x(point)},${y(point.high)}`);
  const lows = known.map((point) => `${x(point)},${y(point.low)}`).reverse();

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const [back, next, last] = [at - 1, at + 1, points.length - 1];
    const to = { ArrowLeft: back, ArrowDown: back, ArrowRight: next, ArrowUp: next, Home: 0, End: last }[
      event.key
    ];
    if (to === undefined) return;
    event.preventDefault();
    if (points[to]) onPick(points[to]);
  }
  const flag = `now ${now.text}`;
  const slider = {
    role: 'slider',
    tabIndex: 0,
    'aria-label': title,
    'aria-valuemin': 0,
    'aria-valuemax': points.length - 1,
    'aria-valuenow': at,
    'aria-valuetext': `${picked.tick}${picked.current ? ', current value' : ''}: ${picked.text} tasks`,
    onKeyDown,
  };
  const unit = axis.logarithmic ? 'tasks, on a logarithmic scale' : 'tasks';
  const valueLabels = labelled([picked, now, ...points], layout).map((point) => {
    const name = classes('job-value', (point === picked || point === now) && 'is-picked');
    return h('text', { class: name, x: centre(point, point.tick), y: BOTTOM + 20 }, point.tick);
  });
  const hitAreas = points.map((point) => {
    const box = { x: x(point) - pitch / 2, width: pitch, height: HEIGHT };
    const tooltip = h('title', null, `${point.tick}: ${point.text}`);
    return h('rect', { class: 'job-hit-area', ...box, onClick: () => onPick(point) }, tooltip);
  });
  return h(
    'div',
    { ref: container, class: 'job-chart', ...slider },
    h(
      'svg',
      { width, height: HEIGHT, 'aria-hidden': true },
      axis.ticks.map((tick) => [
        h('path', { class: 'job-grid', d: `M${left} ${y(tick)}H${width}` }),
        h('text', { class: 'job-tick', x: left - GAP + 2, y: y(tick) + 4 }, count(tick)),
      ]),
      h('text', { class: 'job-unit', x: 0, y: 12 }, unit),
      picked !== now && h('path', { class: 'job-picked', d: `M${x(picked)} ${TOP}V${BOTTOM}` }),
      h(
        'g',
        { class: 'job-now' },
        h('path', { d: `M${x(now)} ${TOP - 11}V${BOTTOM}` }),
        h('text', { x: centre(now, flag), y: TOP - 16 }, flag),
      ),
      h('polygon', { class: 'job-band', points: [...highs, ...lows].join(' ') }),
      known.map((point) =>
        h('path', {
          class: classes('job-mark', point === picked && 'is-picked'),
          d: `M${x(point)} ${y(point.high)}V${y(point.low)}`,
        }),
      ),
      h('path', {
        class: 'job-axis',
        d: `M${left} ${TOP}V${BOTTOM}H${width}${points.map((point) => `M${x(point)} ${BOTTOM}v4`).join('')}`,
      }),
      valueLabels,
      hitAreas,
    ),
  );
}
