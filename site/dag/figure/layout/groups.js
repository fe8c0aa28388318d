/** @import { Group, Plan } from '../types.js' */
/** @import { Box } from '../../../diagram/layout/axes.js' */
/** @import { Slot } from '../../../diagram/layout/layers.js' */
/** @import { Label } from './layout.js' */
import { CHAR, LINE, wrap } from '../../../diagram/text.js';
import { textOf } from './measure.js';

/** The gap between a group's outline and its members. */
export const ENCLOSURE = 8;

/**
 * Returns the groups that can be outlined: those whose members are adjacent and in no other outline.
 * Every group is also named on each of its edges.
 * @param {Plan} plan
 * @param {Slot[]} slots The vertices, layer by layer and in order.
 */
export function enclosable(plan, slots) {
  /** @type {{group: Group, members: Slot[]}[]} */
  const found = [];
  for (const group of plan.groups) {
    const members = slots.filter((slot) => group.members.includes(plan.vertices[slot.index].name));
    const together = members.every(
      (s, i) => s.layer === members[0].layer && s.order === members[0].order + i,
    );
    const taken = found.some((other) => other.members.some((slot) => members.includes(slot)));
    if (members.length === group.members.length && together && !taken) found.push({ group, members });
  }
  return found;
}

/**
 * @param {Group} group
 * @param {Box[]} boxes
 */
export function enclose(group, boxes) {
  const x = Math.min(...boxes.map((b) => b.x)) - ENCLOSURE;
  const y = Math.min(...boxes.map((b) => b.y)) - ENCLOSURE - LINE;
  const width = Math.max(...boxes.map((b) => b.x + b.width)) + ENCLOSURE - x;
  const height = Math.max(...boxes.map((b) => b.y + b.height)) + ENCLOSURE - y;
  const text = textOf({ group: wrap(group.name, Math.floor((width - 2 * ENCLOSURE) / CHAR), 1) });
  /** @type {Label} */
  const label = { ...text, x: x + ENCLOSURE, y: y + 3, align: 'start' };
  return { group, box: { x, y, width, height }, label };
}
