// The parts of the inspector: values that expand into the steps that explain them.

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { latestPlan, stale } from '../state/current.js';
import { whyTopic } from '../state/why.js';
import { button } from './controls.js';
import { className } from './format.js';
import { breakable } from './names.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { Step } from '../../build/engine.js' */

/** @param {{name: string}} props A Tez class or method. */
export const JavaName = ({ name }) => h('code', { class: 'source' }, breakable(className(name)));

/** @param {{steps: Step[]}} props */
export function Steps({ steps }) {
  return h(
    'ol',
    { class: 'steps' },
    steps.map(({ text, setting, upstream }) =>
      h(
        'li',
        null,
        text,
        setting && h('span', { class: 'source' }, 'Set by ', h('code', null, breakable(setting))),
        upstream && h(JavaName, { name: upstream }),
      ),
    ),
  );
}

/**
 * A named value, which expands into its steps if it has any.
 * @param {{name: string, value: string, steps?: Step[] | null, open?: boolean, question?: string, topic?: import('../state/why.js').Topic}} props
 */
export function Fact({ name, value, steps, open, question = 'Why this number?', topic }) {
  const details = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  const wanted = topic !== undefined && whyTopic.value === topic;
  useLayoutEffect(() => {
    if (!wanted) return;
    whyTopic.value = null;
    if (!details.current) return;
    details.current.open = true;
    details.current.scrollIntoView({ block: 'nearest' });
  }, [wanted]);
  const line = [
    h('span', { class: 'fact-name' }, breakable(name)),
    ' ',
    h('span', { class: 'fact-value' }, breakable(value)),
  ];
  if (!steps?.length) return h('div', { class: 'fact' }, h('div', { class: 'fact-line' }, line));
  return h(
    'details',
    { class: 'fact', open, ref: details },
    h('summary', { class: 'fact-line' }, line, ' ', h('span', { class: 'fact-why' }, question)),
    h(Steps, { steps }),
  );
}

/**
 * A group of facts. `kind` is the real system's name for it, such as InputSpec.
 * @param {{kind: string, title: string, children?: ComponentChildren}} props
 */
export const Part = ({ kind, title, children }) =>
  h(
    'div',
    { class: 'spec', role: 'group', 'aria-label': `${kind} ${title}` },
    h('h3', null, h('code', null, kind), ` ${title}`),
    children,
  );

/** @type {(number: string, onClick: () => void) => import('preact').ComponentChild} */
export const whyButton = (number, onClick) =>
  button(number, onClick, { class: 'why', title: 'Why this number?' });

/** @type {(kind: string, name: string, ...children: ComponentChildren[]) => import('preact').VNode<any>} */
export const factList = (kind, name, ...children) =>
  h(
    'div',
    { key: kind, class: 'subject' },
    h('h2', null, h('span', { class: 'label' }, kind), ' ', name),
    ...children,
  );

/** @param {{children?: ComponentChildren}} props */
export const InspectorFrame = ({ children }) =>
  h(
    'section',
    { id: 'details', class: 'inspector', 'aria-label': 'Details', tabIndex: 0 },
    stale.value && latestPlan.value && h('p', { class: 'note error' }, 'From the last good plan'),
    children,
  );
