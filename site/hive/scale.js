// The count axis of a plot.

/** Counts that are further apart than this factor get a logarithmic axis. */
const LINEAR_SPREAD = 50;
const MOST_STEPS = 5;

/**
 * Returns round ticks for some counts, and where a count lies between the foot of the axis, 0, and its top, 1.
 * @param {number} least
 * @param {number} most
 * @returns {{ticks: number[], logarithmic: boolean, share: (count: number) => number}}
 */
export function countAxis(least, most) {
  if (least >= 1 && most > least * LINEAR_SPREAD) {
    const [first, top] = [Math.floor(Math.log10(least)), Math.log10(most)];
    const ticks = Array.from({ length: Math.floor(top) - first + 1 }, (_, i) => 10 ** (first + i));
    return { ticks, logarithmic: true, share: (count) => (Math.log10(count) - first) / (top - first) };
  }
  const decade = 10 ** Math.max(0, Math.floor(Math.log10(most / MOST_STEPS)));
  const step = decade * ([1, 2, 5].find((rung) => rung * decade * MOST_STEPS >= most) ?? 10);
  const steps = Math.max(1, Math.ceil(most / step));
  const ticks = Array.from({ length: steps + 1 }, (_, i) => i * step);
  return { ticks, logarithmic: false, share: (count) => count / (steps * step) };
}
