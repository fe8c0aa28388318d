// What surrounds either kind of figure: the plan's name, the engine's summary, Run and the caption.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { useRef } from 'preact/hooks';
import { latestPlan, problems, stale } from '../state/current.js';
import { activeDocument } from '../state/documents.js';
import { showPane } from '../state/panes.js';
import { hover, point, select, selection } from '../state/selection.js';
import { showWhy } from '../state/why.js';
import { classes } from '../ui/classes.js';
import { button } from '../ui/controls.js';
import { whyButton } from '../ui/facts.js';
import { RunButton } from '../ui/run-button.js';
import { useDoubleClickGuard } from './double-click.js';
import { connecting } from './editing.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { SummaryPart } from '../../build/engine.js' */
/** @import { FigureOptions } from '../state/kind.js' */
/** @import { Actions } from './editing.js' */
/** @import { Editing } from './frame.js' */

/** The engine's sentence, with a button on each total that shows its steps. @param {PlanFrameProps['plan']} plan */
const linkTotals = (plan) =>
  plan?.summaryParts?.map(({ text, total }) =>
    total ? whyButton(text, () => showWhy(null, total)) : text,
  ) ?? plan?.summary;

/** A selection opens Details by itself. */
const DetailsButton = () =>
  selection.value === null && button('Details', () => showPane('details'), { class: 'quiet plan-details' });

/** Whether the plan is still that of the document that was open before. */
const isOfOtherDocument = computed(
  () => latestPlan.value !== null && latestPlan.value.documentId !== activeDocument.value.id,
);

/**
 * @typedef {object} PlanFrameProps
 * @property {{name?: string, title?: string, summary: string, summaryParts?: SummaryPart[]} | null} plan
 * @property {FigureOptions} options
 * @property {ComponentChildren} [switches] Shown before Run.
 * @property {ComponentChildren} [blank] Shown while there is no plan.
 * @property {ComponentChildren} [children]
 */

/** @param {PlanFrameProps} props */
export function PlanFrame({ plan, options, switches, blank, children }) {
  const panel = useRef(/** @type {HTMLElement | null} */ (null));
  useDoubleClickGuard(panel);
  return h(
    'section',
    {
      ref: panel,
      class: 'plan-panel',
      'aria-label': 'Plan',
      'data-stale': stale.value,
      inert: isOfOtherDocument.value,
    },
    h(
      'div',
      { class: classes('plan-head', options.besideReport && 'is-brief') },
      h(
        'div',
        { class: 'plan-title', role: 'status' },
        stale.value && plan
          ? h('p', { class: 'plan-name label error' }, 'Out of date: the last good plan')
          : h('p', { class: 'plan-name' }, plan?.title ?? plan?.name ?? 'The plan'),
        !options.besideReport &&
          h('p', { class: 'summary' }, options.hideDetails ? plan?.summary : linkTotals(plan)),
      ),
      // It comes first because it comes and goes, which would move the buttons before it.
      !options.hideDetails && h(DetailsButton, null),
      switches,
      !options.hideRun && h(RunButton, null),
    ),
    children,
    !plan &&
      h(
        'div',
        { class: 'blank' },
        h('p', null, stale.value ? 'There is no plan to draw until the text is fixed.' : 'Planning…'),
        blank,
      ),
  );
}

/** The props that link either figure to the rest of the page. */
export const figureProps = () => ({
  // Each document gets a new figure, without the pan and zoom of the last one.
  key: latestPlan.value?.documentId,
  stale: stale.value,
  problems: problems.value,
  selection: selection.value,
  hover: hover.value,
  onSelect: select,
  onHover: point,
});

/** @type {(actions: Actions, options: FigureOptions) => Editing} */
export function editingProps({ actionOf, keyHelp, connectTo }, { editing = 'all' }) {
  if (editing === 'all') {
    return { actionOf, keyHelp, onPress: connecting.value === null ? undefined : connectTo, steps: true };
  }
  const steps = editing === 'counts';
  return {
    // A changed count can still be undone.
    actionOf: (event) => (steps && (event.ctrlKey || event.metaKey) ? actionOf(event) : undefined),
    keyHelp: steps ? 'Plus and minus change a count.' : '',
    onPress: undefined,
    steps,
  };
}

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
