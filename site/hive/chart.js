// The drawing of a sweep: a band from each count's low end to its high end, over evenly spaced values.

import { h } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { widthOf } from '../diagram/text.js';
import { count } from '../ui/format.js';
import { countAxis } from './scale.js';

/** @import { Sweep, SweepPoint } from '../../build/engine.js' */

const HEIGHT = 248;
const TOP = 48;
const FOOT = HEIGHT - 28;
const GAP = 8;

/** The chart is drawn at its real width, so that its labels keep their size. */
function useWidth() {
  const holder = useRef(/** @type {HTMLDivElement | null} */ (null));
  const [width, setWidth] = useState(320);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([{ contentRect }]) => contentRect.width && setWidth(contentRect.width),
    );
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  return { holder, width };
}

/**
 * @param {SweepPoint[]} points
 * @param {number} width
 */
function lay(points, width) {
  const known = points.filter(({ low }) => low >= 0);
  const axis = countAxis(
    Math.min(...known.map(({ low }) => low)),
    Math.max(0, ...known.map(({ high }) => high)),
  );
  const left = widthOf(axis.ticks.map(count)) + GAP;
  const pitch = (width - left) / points.length;
  /** @param {SweepPoint} point */
  const x = (point) => left + (points.indexOf(point) + 0.5) * pitch;
  return {
    known,
    axis,
    left,
    pitch,
    x,
    /** @param {number} tasks */
    y: (tasks) => FOOT - axis.share(tasks) * (FOOT - TOP),
    /** Centres a label on a point, as far as the edges allow. @type {(point: SweepPoint, text: string) => number} */
    centre: (point, text) => Math.max(widthOf([text]) / 2, Math.min(x(point), width - widthOf([text]) / 2)),
  };
}

/**
 * The points whose values have room under the axis. Those that come first win.
 * @param {SweepPoint[]} points
 * @param {ReturnType<typeof lay>} layout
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
  const { holder, width } = useWidth();
  const layout = lay(points, width);
  const { known, axis, left, pitch, x, y, centre } = layout;
  const now = points.find(({ current }) => current) ?? picked;
  const at = points.indexOf(picked);
  const highs = known.map((point) => `${x(point)},${y(point.high)}`);
  const lows = known.map((point) => `${x(point)},${y(point.low)}`).reverse();

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const to = {
      ArrowLeft: at - 1,
      ArrowDown: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at + 1,
      Home: 0,
      End: points.length - 1,
    }[event.key];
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
    'aria-valuetext': `${picked.tick}${picked.current ? ', as now' : ''}: ${picked.text} tasks`,
    onKeyDown,
  };
  return h(
    'div',
    { ref: holder, class: 'job-chart', ...slider },
    h(
      'svg',
      { width, height: HEIGHT, 'aria-hidden': true },
      axis.ticks.map((tick) => [
        h('path', { class: 'job-grid', d: `M${left} ${y(tick)}H${width}` }),
        h('text', { class: 'job-tick', x: left - GAP + 2, y: y(tick) + 4 }, count(tick)),
      ]),
      h(
        'text',
        { class: 'job-unit', x: 0, y: 12 },
        axis.logarithmic ? 'tasks, on a logarithmic scale' : 'tasks',
      ),
      picked !== now && h('path', { class: 'job-picked', d: `M${x(picked)} ${TOP}V${FOOT}` }),
      h(
        'g',
        { class: 'job-now' },
        h('path', { d: `M${x(now)} ${TOP - 11}V${FOOT}` }),
        h('text', { x: centre(now, flag), y: TOP - 16 }, flag),
      ),
      h('polygon', { class: 'job-band', points: [...highs, ...lows].join(' ') }),
      known.map((point) =>
        h('path', {
          class: point === picked ? 'job-mark is-picked' : 'job-mark',
          d: `M${x(point)} ${y(point.high)}V${y(point.low)}`,
        }),
      ),
      h('path', {
        class: 'job-axis',
        d: `M${left} ${TOP}V${FOOT}H${width}${points.map((point) => `M${x(point)} ${FOOT}v4`).join('')}`,
      }),
      labelled([picked, now, ...points], layout).map((point) =>
        h(
          'text',
          {
            class: point === picked || point === now ? 'job-value is-picked' : 'job-value',
            x: centre(point, point.tick),
            y: FOOT + 20,
          },
          point.tick,
        ),
      ),
      points.map((point) =>
        h(
          'rect',
          {
            class: 'job-reach',
            x: x(point) - pitch / 2,
            width: pitch,
            height: HEIGHT,
            onClick: () => onPick(point),
          },
          h('title', null, `${point.tick}: ${point.text}`),
        ),
      ),
    ),
  );
}
