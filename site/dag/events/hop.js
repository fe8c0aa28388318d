// One arrow of the sequence diagram, with its label and its result.

import { h } from 'preact';
import { classes } from '../../ui/classes.js';
import { showsVia } from './filter.js';

/** @import { EventHop, Lifeline, Participant } from '../../../build/engine.js' */

/** From left to right: a source task, the application master, a destination task. @type {Lifeline[]} */
export const LIFELINES = [
  'LogicalOutput',
  'TaskAttemptImpl',
  'VertexManagerPlugin',
  'VertexManagerPluginContext',
  'VertexImpl',
  'Edge',
  'EdgeManagerPlugin',
  'LogicalInput',
];

/** @type {Lifeline[]} */
export const TASK_LIFELINES = ['LogicalOutput', 'TaskAttemptImpl', 'LogicalInput'];

/** Lets a Java name wrap between its words. @param {string} name */
export const withBreaks = (name) =>
  name
    .split(/(?<=[a-z])(?=[A-Z])|(?=[A-Z][a-z])/)
    .flatMap((word, i) => (i > 0 ? [h('wbr', null), word] : word));

/** @param {EventHop} hop */
function drawLabel({ name, isCall, arguments: values = [] }) {
  const list = values.map(({ name, value }, i) => [i > 0 && ', ', `${name}: `, h('b', null, value)]);
  return [h('b', null, withBreaks(name)), (isCall || values.length > 0) && [h('wbr', null), '(', list, ')']];
}

/** @param {import('preact').ComponentChildren} text */
const spoken = (text) => h('span', { class: 'visually-hidden' }, text);

/** A line of text, centred on its arrow as far as the diagram's edges allow. @param {import('preact').ComponentChildren[]} text */
const line = (...text) => h('p', { class: 'hop-line' }, h('span', null, ...text));

/** @param {EventHop} hop */
export function drawHop(hop) {
  const { from, to, result, via, earlier } = hop;
  const [start, end] = [LIFELINES.indexOf(from.lifeline), LIFELINES.indexOf(to.lifeline)];
  const style = { '--left': Math.min(start, end), '--right': Math.max(start, end) };
  if (start === end) {
    const label = line(spoken(`${from.class} of `), h('i', null, from.owner), ' ', drawLabel(hop));
    return h('div', { class: 'hop is-state', style }, label);
  }
  /** @type {(rightwards: boolean, name: string, labels?: object) => import('preact').ComponentChild} */
  const arrow = (rightwards, name, labels) =>
    h('div', { class: classes('hop-arrow', name, rightwards ? 'to-right' : 'to-left') }, labels);
  const [left, right] = start < end ? [from, to] : [to, from];
  const tasks = [drawTaskName(left, 'is-left'), drawTaskName(right, 'is-right')];
  const route = `${earlier ? 'Earlier, from' : 'From'} ${from.class} of ${from.owner} to ${to.class} of ${to.owner}: `;
  return h(
    'div',
    { class: classes('hop', earlier && 'is-earlier'), style },
    line(spoken(route), drawLabel(hop)),
    arrow(start < end, hop.isCall ? 'is-call' : 'is-event', tasks),
    result &&
      h(
        'div',
        { class: 'hop-result' },
        h('p', null, spoken('Result: '), h('b', null, result)),
        arrow(end < start, 'is-result'),
      ),
    showsVia.value && via && !earlier && h('div', { class: 'hop-via' }, line(`via ${via.join(', ')}`)),
  );
}

/** Names the task at one end of an arrow, if that end belongs to one. @type {(end: Participant, side: string) => import('preact').ComponentChild} */
const drawTaskName = ({ lifeline, owner }, side) =>
  TASK_LIFELINES.includes(lifeline) && h('i', { class: side, 'aria-hidden': true }, h('bdi', null, owner));
