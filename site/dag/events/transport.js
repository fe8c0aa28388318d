// The controls that pick a step, and the step's caption.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { classes } from '../../ui/classes.js';
import { button, valueIn } from '../../ui/controls.js';
import { count } from '../../ui/format.js';
import { icon, stepButton } from '../../ui/step-button.js';
import { TRANSPORT_ICONS } from '../../ui/timeline/transport.js';
import { onlySelection, scope, showsVia, TOPICS, topic } from './filter.js';
import { goTo, nextDecision, playOrPause, problem, stepBy, stepping } from './player.js';
import { shownStep, stepWindow } from './state.js';

const ICONS = {
  ...TRANSPORT_ICONS,
  filter: 'M0 1h14L8.5 7.5V13l-3-2V7.5zM2.6 2.2L7 7.4l4.4-5.2z',
  filtered: 'M0 1h14L8.5 7.5V13l-3-2V7.5z',
};

/** @type {(name: keyof typeof ICONS, label: string, onClick: () => void, enabled: boolean) => import('preact').VNode<any>} */
const control = (name, label, onClick, enabled) =>
  stepButton(label, icon(ICONS[name]), onClick, !enabled, { class: 'events-button' });

function place() {
  const { index = -1, total = 0, lastDecision = -1 } = stepWindow.value ?? {};
  return { index: Number(index), total: Number(total), lastDecision: Number(lastDecision) };
}

export const Previous = () => control('back', 'Previous event', () => stepBy(-1), place().index > 0);

export function Next() {
  const { index, total } = place();
  return control('forward', 'Next event', () => stepBy(1), index < total - 1);
}

export function StepButtons() {
  const { index, total, lastDecision } = place();
  return h(
    'div',
    { class: 'transport' },
    h(Previous, null),
    control(stepping.value ? 'pause' : 'play', stepping.value ? 'Pause' : 'Play', playOrPause, total > 1),
    h(Next, null),
    control('flag', 'Next decision', nextDecision, index < lastDecision),
  );
}

export function StepSlider() {
  const { index, total } = place();
  return h('input', {
    type: 'range',
    class: 'events-slider',
    min: 0,
    max: Math.max(0, total - 1),
    value: index,
    'aria-label': 'Event',
    'aria-valuetext': `${count(index + 1)} of ${count(total)}`,
    onInput: (/** @type {Event} */ event) => goTo(Number(valueIn(event))),
  });
}

export function GoToStep() {
  const { index, total } = place();
  /** @param {Event & {currentTarget: HTMLInputElement}} event */
  function onChange({ currentTarget: field }) {
    const digits = field.value.replace(/[,\s]/g, '');
    // The field shows the current step until a new one arrives, and so also after a mistake.
    field.value = count(index + 1);
    if (/^\d+$/.test(digits)) goTo(Number(digits) - 1);
    else problem.value = `Type the number of an event, from 1 to ${count(total)}.`;
  }
  return h(
    'label',
    { class: 'events-go-to' },
    h('input', {
      'aria-label': 'Go to event',
      inputMode: 'numeric',
      value: count(index + 1),
      style: { width: `calc(${count(total).length}ch + 16px)` },
      onChange,
    }),
    ` of ${count(total)}`,
  );
}

/** @type {(label: string, checked: import('@preact/signals').Signal<boolean>, enabled?: boolean) => import('preact').ComponentChild} */
function checkbox(label, checked, enabled = true) {
  const onChange = () => {
    checked.value = !checked.value;
  };
  const input = h('input', {
    type: 'checkbox',
    checked: checked.value && enabled,
    disabled: !enabled,
    onChange,
  });
  return h('label', null, input, h('span', null, label));
}

export function Options() {
  const [open, setOpen] = useState(false);
  /** @param {Event} event */
  const onChange = (event) => {
    topic.value = valueIn(event);
  };
  const name = scope.value?.name;
  const isFiltered = topic.value !== 'all' || (onlySelection.value && name);
  return [
    button(
      [icon(isFiltered ? ICONS.filtered : ICONS.filter), h('span', null, 'Options')],
      () => setOpen(!open),
      {
        class: 'events-options-button',
        'aria-label': isFiltered ? 'Options, with a filter on' : 'Options',
        'aria-expanded': open,
      },
    ),
    h(
      'div',
      { class: classes('events-options', open && 'is-open') },
      h(
        'select',
        { 'aria-label': 'Events to list', value: topic.value, onChange },
        Object.entries(TOPICS).map(([value, { label }]) => h('option', { value }, label)),
      ),
      checkbox(`Only ${name ?? 'selected'}`, onlySelection, Boolean(name)),
      checkbox('Every class', showsVia),
    ),
  ];
}

export function Caption() {
  const text = shownStep.value?.text ?? (stepWindow.value ? 'No event of this run passes the filter.' : '');
  // A long caption scrolls, so that the diagram under it holds still.
  return h(
    'p',
    { class: 'events-caption', role: 'status', tabindex: 0 },
    h('span', null, problem.value || text),
  );
}

/** Steps with the arrow keys, Home and End, except in a field that has its own use for them. @param {KeyboardEvent} event */
export function onStepKey(event) {
  const target = /** @type {Element} */ (event.target);
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  if (modified || target.matches('select, input:not([type=range], [type=checkbox])')) return;
  const action = {
    ArrowLeft: () => stepBy(-1),
    ArrowUp: () => stepBy(-1),
    ArrowRight: () => stepBy(1),
    ArrowDown: () => stepBy(1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
}
