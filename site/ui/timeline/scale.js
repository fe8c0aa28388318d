// Maps times to positions on the timeline.

/**
 * Returns a time as a CSS percentage of the run.
 * @param {number | bigint} time
 * @param {number} duration
 */
export const along = (time, duration) => `${(100 * Number(time)) / Math.max(duration, 1)}%`;

/**
 * Returns at most seven round times from 0 to the duration, in whole milliseconds.
 * @param {number} duration
 */
export function ticks(duration) {
  const minStep = Math.max(duration / 6, 1);
  const power = 10 ** Math.floor(Math.log10(minStep));
  const step = [1, 2, 5].map((digit) => digit * power).find((round) => round >= minStep) ?? 10 * power;
  return Array.from({ length: Math.floor(duration / step) + 1 }, (_, i) => i * step);
}

/**
 * Returns the CSS polygon under a series of counts, drawn as steps.
 * @param {number[]} counts
 * @param {number} peak The count that fills the height.
 */
export function skyline(counts, peak) {
  const corners = counts.flatMap((n, i) => {
    const y = `${100 - (100 * n) / peak}%`;
    return [`${along(i, counts.length)} ${y}`, `${along(i + 1, counts.length)} ${y}`];
  });
  return `polygon(${['0% 100%', ...corners, '100% 100%'].join(',')})`;
}
