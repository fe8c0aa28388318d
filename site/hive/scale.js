// The count axis of a plot.

/** Counts that are further apart than this factor get a logarithmic axis. */
const LINEAR_SPREAD = 50;
const MAX_STEPS = 5;

/**
 * Returns round ticks for a range of counts, and a count's position on the axis, from 0 at the bottom to 1.
 * @param {number} min
 * @param {number} max
 * @returns {{ticks: number[], logarithmic: boolean, share: (count: number) => number}}
 */
export function countAxis(min, max) {
  if (min >= 1 && max > min * LINEAR_SPREAD) {
    const [first, top] = [Math.floor(Math.log10(min)), Math.log10(max)];
    const ticks = Array.from({ length: Math.floor(top) - first + 1 }, (_, i) => 10 ** (first + i));
    return { ticks, logarithmic: true, share: (count) => (Math.log10(count) - first) / (top - first) };
  }
  const decade = 10 ** Math.max(0, Math.floor(Math.log10(max / MAX_STEPS)));
  const step = decade * ([1, 2, 5].find((digit) => digit * decade * MAX_STEPS >= max) ?? 10);
  const steps = Math.max(1, Math.ceil(max / step));
  const ticks = Array.from({ length: steps + 1 }, (_, i) => i * step);
  return { ticks, logarithmic: false, share: (count) => count / (steps * step) };
}
