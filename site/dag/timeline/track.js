// Draws attempts as bars on the time axis. A track is one tab stop, and the arrow keys move between bars.

import { h } from 'preact';
import { useId, useState } from 'preact/hooks';
import { playhead, seek } from '../../state/replay.js';
import { hover, point, select, selection } from '../../state/selection.js';
import { sameTarget } from '../../state/target.js';
import { along } from '../../ui/timeline/scale.js';
import { lastRun, reconfigurations } from '../state.js';
import { describe, intervalsOf, taskName } from './attempt.js';

/** @import { Attempt } from '../../../build/engine.js' */
/** @import { Target } from '../../state/target.js' */

/**
 * Selects a target from the run. A task exists only after its vertex's last reconfiguration, so the
 * playhead may have to move forward to that time.
 * @param {Target} target
 */
function choose(target) {
  const event =
    target.kind === 'task' && reconfigurations.peek().findLast(({ vertex }) => vertex === target.vertex);
  if (event && event.time > playhead.peek()) seek(event.time);
  select(target);
}

/**
 * The props that tie an element's highlighting and selection to those of the text and the figure.
 * @param {Target} target
 */
export function linkedTo(target) {
  /** @param {Target | null} focus */
  const highlights = (focus) =>
    sameTarget(target, focus) ||
    (focus?.kind === 'vertex' && target.kind === 'task' && focus.vertex === target.vertex);
  return {
    'data-highlighted': highlights(hover.value) || highlights(selection.value),
    onPointerEnter: (/** @type {PointerEvent} */ event) => event.pointerType !== 'touch' && point(target),
    onPointerLeave: () => point(null),
    onClick: () => choose(target),
  };
}

/** @type {(attempt: {vertex: string, task: number}) => Target} */
export const taskOf = ({ vertex, task }) => ({ kind: 'task', vertex, task });

/** @param {Attempt} attempt */
const isCritical = ({ vertex, task, attempt }) =>
  lastRun.value?.result.criticalPath.some(
    (a) => a.vertex === vertex && a.task === task && a.attempt === attempt,
  );

/**
 * @typedef {object} TrackProps
 * @property {string} label
 * @property {Attempt[]} attempts
 * @property {number} duration
 * @property {number} [rows] If set, each task has its own thin row. Otherwise all share one wide row.
 * @property {boolean} [inContainer] Leaves out the wait for a container, and names each bar's task.
 */

/** @param {TrackProps & {attempt: Attempt, id: string, active: boolean}} props */
function Bar({ attempt, duration, rows, inContainer, id, active }) {
  const start = inContainer ? attempt.launched : attempt.scheduled;
  return h(
    'div',
    {
      id,
      role: 'option',
      'aria-selected': active,
      class: `bar ${attempt.state.toLowerCase()}`,
      'data-critical': isCritical(attempt),
      title: describe(attempt),
      'aria-label': describe(attempt),
      style: {
        '--row': rows ? attempt.task : 0,
        left: along(start, duration),
        width: along(Number(attempt.ended) - Number(start), duration),
      },
      ...linkedTo(taskOf(attempt)),
    },
    intervalsOf(attempt)
      .filter(({ from }) => from >= start)
      .map(({ kind, from, to, does }) => {
        const text = kind === 'working' ? inContainer && taskName(attempt) : does;
        const label = !rows && text && h('small', { style: { '--letters': text.length } }, text);
        return h('span', { class: kind, style: { flexGrow: to - from } }, label);
      }),
  );
}

/** @param {TrackProps} props */
export function Track(props) {
  const { label, attempts, rows } = props;
  const id = useId();
  const [active, setActive] = useState(-1);
  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const [on, back, last] = [active + 1, active - 1, attempts.length - 1];
    const moves = { ArrowRight: on, ArrowDown: on, ArrowLeft: back, ArrowUp: back, Home: 0, End: last };
    const wanted = /** @type {Partial<Record<string, number>>} */ (moves)[event.key];
    if (wanted === undefined) return;
    event.preventDefault();
    const next = Math.max(0, Math.min(wanted, last));
    setActive(next);
    choose(taskOf(attempts[next]));
  }
  if (attempts.length === 0) return h('p', { class: 'note' }, 'Never scheduled');
  return h(
    'div',
    {
      class: rows ? 'track' : 'track wide',
      role: 'listbox',
      tabIndex: 0,
      'aria-label': `Attempts of ${label}`,
      'aria-activedescendant': attempts[active] && `${id}-${active}`,
      style: { '--rows': rows ?? 1 },
      onKeyDown,
    },
    attempts.map((attempt, i) => h(Bar, { ...props, attempt, id: `${id}-${i}`, active: i === active })),
  );
}
