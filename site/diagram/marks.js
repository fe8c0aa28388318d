import { h } from 'preact';
import { sameTarget, targetKey } from '../state/target.js';
import { classes } from '../ui/classes.js';
import { LINE } from './text.js';

/** @import { Diagnostic } from '../../build/engine.js' */
/** @import { Target } from '../state/target.js' */
/** @import { Axes, Box } from './layout/axes.js' */

/**
 * The state that every part of a figure is drawn with.
 * @typedef {object} Scene
 * @property {Axes} axes
 * @property {Target | null} selection
 * @property {Target | null} focus The hovered target, or else the selected one.
 * @property {Set<string> | null} highlighted The keys of the highlighted targets: the focus and what it is connected to.
 * @property {Map<string, Diagnostic>} problems
 * @property {(target: Target | null) => void} onSelect
 * @property {(target: Target | null) => void} onHover
 * @property {((target: Target) => void) | undefined} onPress
 * @property {((vertex: string, by: number) => void) | undefined} onStep
 * @property {((target: Target | null, topic: 'tasks' | 'connections') => void) | undefined} onWhy
 */

/**
 * The attributes that let an element be hovered, selected and highlighted as a target.
 * @param {Scene} scene
 * @param {Target} target
 * @param {string} name Its class.
 * @param {string} [path] Its place in the document, if problems there should mark it.
 */
export function pointable(scene, target, name, path) {
  const key = targetKey(target);
  const selected = sameTarget(target, scene.selection);
  const highlighted =
    scene.highlighted?.has(key) ||
    (target.kind === 'task' && scene.highlighted?.has(`tasks:${target.vertex}`));
  const problem = path && scene.problems.get(path);
  return {
    key,
    'data-target': key,
    class: classes(
      name,
      scene.highlighted && (highlighted ? 'is-highlighted' : 'is-faded'),
      sameTarget(target, scene.focus) && 'is-focus',
      selected && 'is-selected',
      problem && `has-${problem.severity}`,
    ),
    onClick: (/** @type {Event} */ event) => {
      event.stopPropagation();
      scene.onPress?.(target);
      scene.onSelect(selected ? null : target);
    },
    // Touch has no pointer-leave, so its hover would outlast the selection.
    onPointerEnter: (/** @type {PointerEvent} */ event) =>
      event.pointerType !== 'touch' && scene.onHover(target),
    onPointerLeave: () => scene.onHover(null),
  };
}

/**
 * Makes a press on a number show how it was derived.
 * @param {Scene} scene
 * @param {Target} target
 * @param {import('preact').ComponentChildren} number
 */
export function withWhy({ onWhy }, target, number) {
  if (!onWhy) return number;
  const onClick = (/** @type {Event} */ event) => {
    event.stopPropagation();
    onWhy(target, target.kind === 'edge' ? 'connections' : 'tasks');
  };
  return h('g', { class: 'fig-why', onClick }, h('title', null, 'Why this number?'), number);
}

/**
 * One line of text, centred on its height.
 * @param {string} text
 * @param {{x: number, y: number}} at
 * @param {string} name Its class.
 */
export const drawText = (text, { x, y }, name, anchor = 'middle') =>
  h('text', { x, y: y + 4, class: name, 'text-anchor': anchor }, text);

/** @param {Box & {lines: {text: string, role: string}[], align: 'start' | 'middle'}} label */
export function drawLabel({ lines, x, y, width, align }) {
  const left = align === 'start' ? x : x + width / 2;
  return lines.map(({ text, role }, i) =>
    drawText(text, { x: left, y: y + (i + 0.5) * LINE }, `fig-${role}-text`, align),
  );
}

/** An opaque rectangle that hides the lines behind a label. @param {Box} label */
export const drawBacking = ({ x, y, width, height }) =>
  h('rect', { class: 'fig-backing', x, y, width, height });

/**
 * Draws a problem's icon: a disc for an error and a triangle for a warning.
 * @param {Diagnostic | undefined} problem
 * @param {{x: number, y: number}} at
 */
export function drawProblem(problem, { x, y }) {
  if (!problem) return null;
  return h(
    'g',
    { class: 'fig-problem', transform: `translate(${x} ${y})` },
    h('title', null, problem.message),
    problem.severity === 'error' ? h('circle', { r: 8 }) : h('path', { d: 'M0 -10L9 7H-9Z' }),
    h('path', { class: 'fig-exclamation', d: 'M0 -4.5V1M0 3V5' }),
  );
}

/**
 * The most severe problem of each vertex, edge and group, by its path.
 * @param {Diagnostic[]} problems
 */
export function problemsByPath(problems) {
  /** @type {Map<string, Diagnostic>} */
  const marks = new Map();
  for (const problem of problems) {
    const steps = (problem.path ?? '').split('/');
    for (let depth = 2; depth <= steps.length; depth++) {
      const path = steps.slice(0, depth).join('/');
      if (marks.get(path)?.severity !== 'error') marks.set(path, problem);
    }
  }
  return marks;
}
