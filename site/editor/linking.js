// Lets the text and the figure light each other up, through the ranges in the plan.

import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView } from '@codemirror/view';
import { computed, effect } from '@preact/signals';
import { locator } from '../engine/positions.js';
import { checked, latestPlan } from '../state/current.js';
import { activeDocument } from '../state/documents.js';
import { hover, point, select, selection } from '../state/selection.js';
import { sameTarget } from '../state/target.js';

/** @import { DecorationSet } from '@codemirror/view' */
/** @import { Target } from '../state/target.js' */

/** Empty while the text is ahead of the plan, whose ranges then point at the wrong places. */
const declared = computed(() => {
  const last = latestPlan.value;
  if (last?.source.text !== activeDocument.value.text) return [];
  const locate = locator(last.source.text);
  return last.declarations.flatMap(({ range, target }) => (range ? [{ ...locate(range), target }] : []));
});

/** @param {number | null} offset */
function targetAt(offset) {
  if (offset === null) return null;
  return declared.peek().find(({ from, to }) => from <= offset && offset <= to)?.target ?? null;
}

/** @param {Target | null} target */
function spanOf(target) {
  // A task is declared by its vertex.
  /** @type {Target | null} */
  const wanted = target?.kind === 'task' ? { kind: 'vertex', vertex: target.vertex } : target;
  return declared.value.find((span) => span.from < span.to && sameTarget(span.target, wanted));
}

/** @type {import('@codemirror/state').StateEffectType<DecorationSet>} */
const light = StateEffect.define();

const lights = StateField.define({
  create: () => Decoration.none,
  update: (marks, change) => change.effects.find((e) => e.is(light))?.value ?? marks.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * Lighting a declaration replaces its elements, and hover help ignores a move over one that is gone.
 * So the move is told again, to the element that is there now.
 * @param {MouseEvent} event
 * @param {EditorView} view
 */
function pointAt(event, view) {
  point(targetAt(view.posAtCoords(event)));
  if (/** @type {Node} */ (event.target).isConnected) return;
  const { clientX, clientY } = event;
  requestAnimationFrame(() => {
    const again = new MouseEvent('mousemove', { bubbles: true, clientX, clientY });
    document.elementFromPoint(clientX, clientY)?.dispatchEvent(again);
  });
}

/** The editor's half: pointing lights a declaration's counterpart, and a click pins it. */
export const linking = [
  lights,
  EditorView.domEventHandlers({
    mousemove: pointAt,
    mouseleave: () => point(null),
    blur: () => point(null),
  }),
  EditorView.updateListener.of(({ transactions, state }) => {
    const userEvent = (/** @type {string} */ name) => transactions.some((change) => change.isUserEvent(name));
    if (userEvent('select.pointer')) select(targetAt(state.selection.main.head));
    else if (userEvent('select')) point(targetAt(state.selection.main.head));
  }),
];

const MOST_MARKED_LINES = 6;

/**
 * A long declaration is marked by its first line, so that a script in it stays easy to read.
 * @param {string} name
 * @param {{from: number, to: number}} span
 * @param {import('@codemirror/state').Text} doc
 */
function mark(name, { from, to }, doc) {
  const [first, last] = [from, to].map((offset) => doc.lineAt(Math.min(offset, doc.length)));
  const long = last.number - first.number >= MOST_MARKED_LINES && from < first.to;
  return Decoration.mark({ class: name }).range(from, long ? first.to : to);
}

/**
 * Marks as text, to compare them by. `RangeSet.eq` looks only at widgets.
 * @param {DecorationSet} marks
 */
function spell(marks) {
  let text = '';
  for (const at = marks.iter(); at.value; at.next()) text += `${at.value.spec.class} ${at.from} ${at.to};`;
  return text;
}

/**
 * The figure's half: marks the declarations of what is pointed at and selected.
 * @param {EditorView} view
 */
export function followTargets(view) {
  let revealed = selection.peek();
  return effect(() => {
    // Until the engine has seen the newest text, the marks move along with it.
    if (checked.value.text !== activeDocument.value.text && declared.value.length === 0) return;
    const [pointed, pinned] = [spanOf(hover.value), spanOf(selection.value)];
    const { doc } = view.state;
    const marks = [
      ...(pointed ? [mark('cm-pointed', pointed, doc)] : []),
      ...(pinned ? [mark('cm-pinned', pinned, doc)] : []),
    ];
    const lit = Decoration.set(marks, true);
    /** @type {StateEffect<unknown>[]} */
    const effects = spell(lit) === spell(view.state.field(lights)) ? [] : [light.of(lit)];
    if (pinned && selection.value !== revealed && !view.hasFocus)
      effects.push(EditorView.scrollIntoView(pinned.from));
    revealed = selection.value;
    if (effects.length > 0) view.dispatch({ effects });
  });
}
