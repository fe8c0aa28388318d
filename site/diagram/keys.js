/** @import { Axes } from './layout/axes.js' */

const SIDEWAYS = new Map(Object.entries({ ArrowLeft: -1, ArrowRight: 1 }));
const UPRIGHT = new Map(Object.entries({ ArrowUp: -1, ArrowDown: 1 }));
const JUMPS = new Map(Object.entries({ Home: -Infinity, End: Infinity, PageUp: -10, PageDown: 10 }));

/**
 * How far a key moves the selection: along the flow, across it, or through the tasks of a vertex.
 * @param {string} key
 * @param {Axes} axes
 */
export const directionOf = (key, { down }) => ({
  along: (down ? UPRIGHT : SIDEWAYS).get(key) ?? 0,
  across: (down ? SIDEWAYS : UPRIGHT).get(key) ?? 0,
  jump: JUMPS.get(key) ?? 0,
});
