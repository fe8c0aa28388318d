// Moves through a grouping by step and by round.

import { h } from 'preact';
import { valueIn } from '../../ui/controls.js';
import { count, counted } from '../../ui/format.js';
import { icon, stepButton } from '../../ui/step-button.js';

/** @import { Trace } from './trace.js' */

/** A step, the end of a round, or with neither the result. @typedef {{step?: number, round?: number}} Position */

/** @param {Trace} trace */
function progress({ step, rounds }) {
  if (step.reason === 'result') return `Result, after ${counted(rounds, 'round')}`;
  const left = `${counted(step.splitsLeft, 'split')} left`;
  return step.reason === 'start'
    ? `Start, ${left}`
    : `Round ${count(step.round)} of ${count(rounds)}, ${left}`;
}

/**
 * Moves count from `position`, which is ahead of the trace until the engine answers, so that no press is lost.
 * @param {{trace: Trace, position: Position, onMove: (position: Position) => void}} props
 */
export function Transport({ trace, position, onMove }) {
  const last = trace.steps - 1;
  const step = Math.min(last, position.step ?? (position.round === undefined ? last : trace.step.index));
  // The result has no number, so that it stays the result when the text is edited.
  const toStep = (/** @type {number} */ to) => onMove(to >= last ? {} : { step: to });
  const toRound = (/** @type {number} */ to) => onMove(to > trace.rounds ? {} : { round: Math.max(0, to) });
  const previousRound = () => toRound(Math.min(position.round ?? trace.step.round, trace.rounds + 1) - 1);
  const nextRound = () => toRound((position.round ?? trace.step.roundsDone) + 1);

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const move = { PageUp: nextRound, PageDown: previousRound }[event.key];
    if (!move) return;
    event.preventDefault();
    move();
  }

  return h(
    'div',
    { class: 'splits-transport', role: 'group', 'aria-label': 'Steps of the grouping' },
    stepButton('Previous round', icon('M7 2v10L0 7zM14 2v10L7 7z'), previousRound, step === 0),
    stepButton('Previous step', icon('M10 2v10L3 7z'), () => toStep(step - 1), step === 0),
    stepButton('Next step', icon('M4 2v10l7-5z'), () => toStep(step + 1), step === last),
    stepButton('Next round', icon('M0 2v10l7-5zM7 2v10l7-5z'), nextRound, step === last),
    h('input', {
      type: 'range',
      max: last,
      value: step,
      'aria-label': 'Step of the grouping',
      'aria-valuetext': progress(trace),
      onKeyDown,
      onInput: (/** @type {Event} */ event) => toStep(Number(valueIn(event))),
    }),
    h('p', { class: 'note' }, progress(trace)),
  );
}
