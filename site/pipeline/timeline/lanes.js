// A lane for each vertex: its buffers' fill, its watermark and its open windows over the whole run.

import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { hover, point, select, selection } from '../../state/selection.js';
import { vertexTarget } from '../../state/target.js';
import { button } from '../../ui/controls.js';
import { counted } from '../../ui/format.js';
import { Lanes, laneTitle } from '../../ui/timeline/lanes.js';

/** @import { Stream, StreamSeries, StreamVertexSeries } from '../../../build/engine.js' */

const MAX_LANES = 100;

/**
 * A step chart as a path in a box of 100 × 100. With fewer values than times, they are the last samples.
 * @param {(number | bigint)[]} times
 * @param {(number | bigint)[]} values
 * @param {number} top The value that fills the height.
 */
function stepPath(times, values, top) {
  const [skipped, duration] = [times.length - values.length, Math.max(1, Number(times.at(-1)))];
  return values
    .map((value, i) => {
      const x = ((100 * Number(times[skipped + i])) / duration).toFixed(2);
      const y = (100 - 100 * Math.max(0, Math.min(1, Number(value) / Math.max(1, top)))).toFixed(1);
      return i === 0 ? `M${x} ${y}` : `H${x}V${y}`;
    })
    .join('');
}

/** @param {{result: Stream, times: StreamSeries['times'], lane: StreamVertexSeries}} props */
function Lane({ result, times, lane }) {
  const { name, fill, open, watermarks } = lane;
  // The top of the chart. It is not the run's peak, which may fall between two samples.
  const scale = Math.max(...open.map(Number));
  const track = useMemo(() => {
    const capacity = Number(result.buffers.find(({ vertex }) => vertex === name)?.capacity ?? 0);
    /** @type {(kind: string, values: (number | bigint)[], top: number) => import('preact').ComponentChild} */
    const area = (kind, values, top) =>
      values.some(Boolean) && h('path', { class: kind, d: `${stepPath(times, values, top)}V100H0Z` });
    return h(
      'svg',
      { class: 'pipe-track', viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': true },
      area('pipe-open', open, scale),
      area('pipe-filled', fill, capacity),
      h('path', { class: 'pipe-clock', d: 'M0 100L100 0' }),
      h('path', { class: 'pipe-watermark', d: stepPath(times, watermarks, Number(result.time)) }),
    );
  }, [lane]);
  const target = vertexTarget(name);
  const highlighted = [hover.value, selection.value].some((t) => t && 'vertex' in t && t.vertex === name);
  return h(
    'div',
    { class: 'lane pipe-lane', onPointerEnter: () => point(target), onPointerLeave: () => point(null) },
    button(
      [laneTitle(name), ' ', scale > 0 && h('span', null, `scale: ${counted(scale, 'window')}`)],
      () => select(target),
      { class: 'lane-name', 'data-highlighted': highlighted },
    ),
    track,
  );
}

const LEGEND = {
  'pipe-filled': 'fullest buffer, of its capacity',
  'pipe-open': 'open windows',
  'pipe-watermark': 'watermark',
  'pipe-clock': 'the clock',
};

export const Legend = () =>
  h(
    'p',
    { class: 'legend' },
    Object.entries(LEGEND).map(([kind, meaning]) => h('span', null, h('i', { class: kind }), meaning)),
  );

/** @param {{result: Stream, series: StreamSeries}} props */
export const VertexLanes = ({ result, series }) =>
  h(
    Lanes,
    { duration: Number(result.time), hidden: series.vertices.length - MAX_LANES },
    series.vertices.slice(0, MAX_LANES).map((lane) => h(Lane, { result, times: series.times, lane })),
  );
