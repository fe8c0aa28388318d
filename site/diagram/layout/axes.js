// Layout uses coordinates along the flow (u) and across it (v), so the same code handles a DAG that
// flows to the right and one that flows down.

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {[u: number, v: number]} Point
 * @typedef {ReturnType<typeof axesOf>} Axes
 */

/** @param {number} n */
const round = (n) => Math.round(n * 10) / 10;

/**
 * @param {boolean} down
 * @param {boolean} tight Whether to give up white space for a narrower drawing.
 */
export function axesOf(down, tight) {
  /** @type {(u: number, v: number) => {x: number, y: number}} */
  const xy = (u, v) => (down ? { x: round(v), y: round(u) } : { x: round(u), y: round(v) });
  /** @type {(u: number, v: number) => string} */
  const pair = (u, v) => (down ? `${round(v)} ${round(u)}` : `${round(u)} ${round(v)}`);
  return {
    down,
    tight,
    /** On a phone: tasks are sized for touch, and the physical plan has no space for text. */
    narrow: down && tight,
    /** The breadth of a lane of wires. */
    lane: down ? 14 : 32,
    xy,
    pair,

    /** @param {{width: number, height: number}} size */
    along: (size) => (down ? size.height : size.width),
    /** @param {{width: number, height: number}} size */
    across: (size) => (down ? size.width : size.height),

    /**
     * The box with this centre and these lengths.
     * @type {(u: number, v: number, along: number, across: number) => Box}
     */
    box(u, v, along, across) {
      const size = xy(along, across);
      return { ...xy(u - along / 2, v - across / 2), width: size.x, height: size.y };
    },

    /** @param {Point[]} points */
    line: (...points) => `M${points.map((p) => pair(...p)).join('L')}`,

    /**
     * A smooth path that is parallel to the flow at each of its points.
     * @param {Point[]} points
     */
    curve: (points) =>
      points
        .map(([u, v], i) => {
          if (i === 0) return `M${pair(u, v)}`;
          const [u0, v0] = points[i - 1];
          const middle = (u0 + u) / 2;
          return v === v0 ? `L${pair(u, v)}` : `C${pair(middle, v0)} ${pair(middle, v)} ${pair(u, v)}`;
        })
        .join(''),
  };
}
