// What surrounds either kind of figure: the plan's name, the engine's summary, Run and the caption.

import { h } from 'preact';
import { problems, stale } from '../state/current.js';
import { hover, point, select, selection } from '../state/selection.js';
import { showWhy } from '../state/why.js';
import { whyButton } from '../ui/facts.js';
import { RunButton } from '../ui/run-button.js';
import { connecting } from './editing.js';

/** @import { SummaryPart } from '../../build/engine.js' */
/** @import { Actions } from './editing.js' */
/** @import { Editing } from './frame.js' */

/** The engine's sentence, with a button on each total that shows its steps. @param {PlanFrameProps['plan']} plan */
const linkTotals = (plan) =>
  plan?.summaryParts?.map(({ text, total }) =>
    total ? whyButton(text, () => showWhy(null, total)) : text,
  ) ?? plan?.summary;

/**
 * @typedef {object} PlanFrameProps
 * @property {{name?: string, title?: string, summary: string, summaryParts?: SummaryPart[]} | null} plan
 * @property {import('preact').Ref<HTMLElement>} [elementRef]
 * @property {import('preact').ComponentChildren} [children]
 */

/** @param {PlanFrameProps} props */
export const PlanFrame = ({ plan, elementRef, children }) =>
  h(
    'section',
    { class: 'plan-panel', 'aria-label': 'Plan', 'data-stale': stale.value, ref: elementRef },
    h(
      'div',
      { class: 'plan-title', role: 'status' },
      stale.value && plan
        ? h('p', { class: 'plan-name label error' }, 'Out of date: the last good plan')
        : h('p', { class: 'plan-name' }, plan?.title ?? plan?.name ?? 'The plan'),
    ),
    h(
      'div',
      { class: 'plan-head' },
      h('p', { class: 'summary', role: 'status' }, linkTotals(plan)),
      h(RunButton, null),
    ),
    children,
    !plan &&
      h(
        'p',
        { class: 'blank' },
        stale.value ? 'There is no plan to draw until the text is fixed.' : 'Planning…',
      ),
  );

/** The props that link either figure to the rest of the page. */
export const figureProps = () => ({
  stale: stale.value,
  problems: problems.value,
  selection: selection.value,
  hover: hover.value,
  onSelect: select,
  onHover: point,
});

/** @type {(actions: Actions) => Editing} */
export const editingProps = ({ actionOf, keyHelp, connectTo }) => ({
  actionOf,
  keyHelp,
  onPress: connecting.value === null ? undefined : connectTo,
});

/**
 * The figure's caption: what the two plans are, followed by the given sentences.
 * @param {string} kind What the logical plan shows.
 * @param {string} units What a vertex becomes in the physical plan.
 * @param {string[]} rest
 */
export const caption = (kind, units, ...rest) =>
  h(
    'p',
    { class: 'caption' },
    'Each vertex of the ',
    h('em', { class: 'logical' }, `logical ${kind}`),
    ` is tied to its ${units} in the `,
    h('em', { class: 'physical' }, 'physical plan'),
    `. ${rest.join(' ').trim()}`,
  );
