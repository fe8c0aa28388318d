/** @import { Slot } from './layers.js' */

/**
 * How far a slot extends on either side of its centre line, across the flow.
 * @typedef {{before: number, after: number}} Reach
 */

/** @typedef {{value: number, weight: number}} Preference */

const ROUNDS = 3;
/** The weight of a slot that has no neighbour to follow, so that it yields to the others. */
const IDLE = 1e-3;

/**
 * Positions the slots of one plan across the flow: in order, without overlap, and each as near to its
 * neighbours as possible.
 * @param {Slot[][]} layers
 * @param {(slot: Slot) => Reach} reachOf
 * @param {number} gap The minimum distance between two slots.
 * @param {number} start Where the plan begins.
 * @param {number} slack How much broader than its fullest layer the plan may get.
 */
export function spread(layers, reachOf, gap, start, slack = Infinity) {
  /** @type {Map<Slot, number>} */
  const centres = new Map();
  /** @param {Slot} slot */
  const at = (slot) => centres.get(slot) ?? 0;
  const rows = layers.map((slots) => {
    let end = 0;
    const packed = slots.map((slot) => {
      const { before, after } = reachOf(slot);
      end += before + after + gap;
      return end - after;
    });
    return { slots, packed, end };
  });
  const limit = Math.max(...rows.map(({ end }) => end)) + slack;

  /** @type {(order: typeof rows, prefer: (slot: Slot) => Preference) => void} */
  const sweep = (order, prefer) => {
    for (const { slots, packed, end } of order) {
      const shifts = ascending(
        slots.map(prefer).map(({ value, weight }, i) => ({ value: value - packed[i], weight })),
      );
      for (const [i, slot] of slots.entries()) {
        const shift = limit === Infinity ? shifts[i] : Math.max(0, Math.min(limit - end, shifts[i]));
        centres.set(slot, packed[i] + shift);
      }
    }
  };
  /** @type {(side: 'prev' | 'next') => (slot: Slot) => Preference} */
  const centredOn = (side) => (slot) => {
    const pulls = slot[side].map(at);
    if (pulls.length === 0) return { value: at(slot), weight: IDLE };
    return { value: (Math.min(...pulls) + Math.max(...pulls)) / 2, weight: 1 };
  };
  /**
   * An edge out of a fork has to bend there, so it lines up with what follows and bends only once.
   * @type {(slot: Slot) => Preference}
   */
  const straight = (slot) => {
    const forked = slot.kind === 'panel' && slot.prev[0].next.length > 1;
    return { value: at(forked && slot.next[0].prev.length === 1 ? slot.next[0] : slot), weight: 1 };
  };

  const backwards = [...rows].reverse();
  sweep(rows, centredOn('prev'));
  for (let round = 0; round < ROUNDS; round++) {
    sweep(backwards, centredOn('next'));
    sweep(rows, centredOn('prev'));
  }
  sweep(rows, straight);

  const slots = layers.flat();
  const first = slots.reduce((min, s) => Math.min(min, at(s) - reachOf(s).before), Infinity);
  for (const slot of slots) centres.set(slot, Math.round(at(slot) - first + start));
  return { at, end: slots.reduce((max, s) => Math.max(max, at(s) + reachOf(s).after), start) };
}

/**
 * The non-decreasing sequence nearest to the wanted one, by pooling adjacent violators.
 * @param {Preference[]} wanted
 */
function ascending(wanted) {
  /** @type {{value: number, weight: number, size: number}[]} */
  const pools = [];
  for (const want of wanted) {
    let pool = { value: want.value, weight: want.weight, size: 1 };
    for (let last = pools.at(-1); last && last.value > pool.value; last = pools.at(-1)) {
      pools.pop();
      const weight = last.weight + pool.weight;
      const value = (last.value * last.weight + pool.value * pool.weight) / weight;
      pool = { value, weight, size: last.size + pool.size };
    }
    pools.push(pool);
  }
  /** @type {number[]} */
  const values = [];
  for (const { value, size } of pools) for (let i = 0; i < size; i++) values.push(value);
  return values;
}
