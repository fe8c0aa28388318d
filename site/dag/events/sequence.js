// The steps as a sequence diagram. It is a list in HTML, so that its labels wrap and can be read aloud.

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { classes } from '../../ui/classes.js';
import { button } from '../../ui/controls.js';
import { count, seconds } from '../../ui/format.js';
import { showsVia } from './filter.js';
import { drawHop, LIFELINES, TASK_LIFELINES, withBreaks } from './hop.js';
import { goTo } from './player.js';
import { shownStep, stepWindow } from './state.js';

/** @import { EventStep } from '../../../build/engine.js' */

/** Names each lifeline by the class that the current step has there, or else by its interface. */
function Header() {
  const participants = shownStep.value?.hops.flatMap(({ from, to }) => [from, to]) ?? [];
  return h(
    'div',
    { class: 'sequence-header', 'aria-hidden': true },
    h('span', { class: 'sequence-zone is-source' }, 'Task'),
    h('span', { class: 'sequence-zone is-master' }, 'Application master'),
    h('span', { class: 'sequence-zone is-destination' }, 'Task'),
    LIFELINES.map((lifeline) => {
      const active = participants.find((participant) => participant.lifeline === lifeline);
      const name = h('span', null, withBreaks(active?.class ?? lifeline));
      return h('span', { class: classes('sequence-name', active && 'is-active') }, name);
    }),
  );
}

/** @param {{step: EventStep, isCurrent: boolean, onPress: (index: number) => void}} props */
function Step({ step, isCurrent, onPress }) {
  const { index, time, text, hops, decision } = step;
  // The last object of the application master that the step reaches names its vertex or its edge.
  const subject = hops.map(({ to }) => to).findLast(({ lifeline }) => !TASK_LIFELINES.includes(lifeline));
  return h(
    'li',
    {
      class: classes('sequence-step', decision && 'is-decision'),
      'aria-current': isCurrent ? 'step' : undefined,
      'data-kind': step.kind,
      onClick: () => onPress(Number(index)),
    },
    h(
      'p',
      { class: 'sequence-when' },
      h('b', null, count(Number(index) + 1)),
      ' ',
      h('span', null, seconds(time)),
      decision &&
        h('span', { class: 'sequence-decision' }, h('span', { class: 'visually-hidden' }, ' Decision.')),
      subject && h('i', { 'aria-hidden': true }, subject.owner),
    ),
    h('p', { class: hops.length > 0 ? 'visually-hidden' : 'sequence-text' }, text),
    hops.map(drawHop),
  );
}

/**
 * Keeps the current step in view. A step that was clicked is in view already, and stays under the
 * pointer, also when the steps around it are replaced.
 * @param {import('preact').RefObject<HTMLElement | null>} ref
 */
function useScrollToCurrent(ref) {
  const last = useRef({ index: -1, top: 0, clicked: -1 });
  useLayoutEffect(() => {
    const scroller = ref.current;
    const row = scroller?.querySelector('[aria-current]');
    if (!scroller || !(row instanceof HTMLElement)) return;
    const index = Number(shownStep.peek()?.index);
    const reveal = () => {
      const header = /** @type {HTMLElement} */ (scroller.firstElementChild).offsetHeight;
      const [above, below] = [
        row.offsetTop - header,
        row.offsetTop + row.offsetHeight - scroller.clientHeight,
      ];
      if (scroller.scrollTop > above || scroller.scrollTop < below)
        scroller.scrollTop = Math.min(above, below);
    };
    if (index === last.current.index) scroller.scrollTop += row.offsetTop - last.current.top;
    const wasClicked = index === last.current.clicked;
    if (!wasClicked) reveal();
    last.current = { index, top: row.offsetTop, clicked: wasClicked ? index : -1 };

    // A pane that is resized, or shown again on a phone, lays its rows out afresh.
    let size = `${scroller.clientWidth} ${scroller.clientHeight}`;
    const observer = new ResizeObserver(() => {
      const now = `${scroller.clientWidth} ${scroller.clientHeight}`;
      if (now !== size) reveal();
      [size, last.current.top] = [now, row.offsetTop];
    });
    observer.observe(scroller);
    return () => observer.disconnect();
  }, [stepWindow.value, showsVia.value]);

  /** @param {number} index */
  return (index) => {
    last.current.clicked = index;
    goTo(index);
  };
}

export function SequenceDiagram() {
  const scroller = useRef(/** @type {HTMLDivElement | null} */ (null));
  const onPress = useScrollToCurrent(scroller);
  const { steps = [], index = -1, total = 0 } = stepWindow.value ?? {};
  const [first, last] = [Number(steps[0]?.index ?? 0), Number(steps.at(-1)?.index ?? -1)];
  /** @type {(label: string, target: number) => import('preact').ComponentChild} */
  const more = (label, target) =>
    button(
      label,
      () => {
        scroller.current?.focus();
        goTo(target);
      },
      { class: 'quiet sequence-more' },
    );
  return h(
    'div',
    {
      ref: scroller,
      class: 'sequence',
      role: 'group',
      tabindex: 0,
      'aria-label': 'Sequence diagram. The arrow keys step through it.',
      style: { '--digits': count(total).length },
    },
    h(Header, null),
    first > 0 && more('Earlier events', first - 1),
    h(
      'ol',
      { start: first + 1 },
      steps.map((step) => h(Step, { key: step.index, step, isCurrent: step.index === index, onPress })),
    ),
    last < Number(total) - 1 && more('Later events', last + 1),
    h(
      'p',
      { class: 'note' },
      'A dotted arrow repeats an earlier step, and a dashed one is a result. The classes and methods are read from the source of Tez 0.10.5.',
    ),
  );
}
