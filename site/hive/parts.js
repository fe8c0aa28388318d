// Small pieces that the panel's views share.

import { h } from 'preact';
import { useState } from 'preact/hooks';
import { button } from '../ui/controls.js';
import { count } from '../ui/format.js';

/** @import { ComponentChild, ComponentChildren } from 'preact' */
/** @import { BackgroundQuery } from './background-query.js' */

const PAGE = 20;

/**
 * Says that the engine is at work, with Stop, or why it gave no answer.
 * @param {{query: BackgroundQuery<any, any>, doing: string}} props
 */
export function Status({ query, doing }) {
  const [busy, failure] = [query.busy.value, query.failure.value];
  const stopped = failure?.code === 'canceled';
  const retry = (stopped || failure?.breakdown) && { label: 'Try again', perform: query.retry };
  const action = busy ? { label: 'Stop', perform: query.stop } : retry;
  return h(
    'div',
    { class: 'job-status', 'data-busy': busy },
    h(
      'p',
      { role: 'status', class: failure && !stopped ? 'error' : undefined },
      busy ? doing : failure?.message,
    ),
    action && button(action.label, action.perform),
  );
}

/**
 * Holds an answer, and marks it while it is about an earlier text or question.
 * @param {{current: boolean, children?: ComponentChildren}} props
 */
export const Answer = ({ current, children }) =>
  h('div', { class: 'job-answer', 'data-current': current }, children);

/** @param {{title: string, children?: ComponentChildren}} props */
export const Section = ({ title, children }) =>
  h('div', { class: 'job-section' }, h('h3', { class: 'label' }, title), children);

/**
 * A list that shows its first items, and more on request.
 * @param {{class?: string, label?: string, items: ComponentChild[]}} props
 */
export function List({ class: name = 'job-list', label, items }) {
  const [shown, setShown] = useState(PAGE);
  if (items.length === 0) return null;
  const more = `Show more (${count(items.length - shown)} left)`;
  return [
    h(
      'ul',
      { class: name, 'aria-label': label },
      items.slice(0, shown).map((item) => h('li', null, item)),
    ),
    items.length > shown && button(more, () => setShown(shown * 5), { class: 'place' }),
  ];
}

/**
 * Whether two things agree, in a sign and a word.
 * @param {{agrees: boolean, children?: ComponentChildren}} props
 */
export const Verdict = ({ agrees, children }) =>
  h(
    'span',
    { class: agrees ? 'job-verdict pass' : 'job-verdict error' },
    h('span', { 'aria-hidden': true }, agrees ? '✓\u00a0' : '✗\u00a0'),
    children ?? (agrees ? 'agrees' : 'differs'),
  );

/** @param {{label: string, children?: ComponentChildren}} props */
export const Fold = ({ label, children }) =>
  h('details', { class: 'job-fold' }, h('summary', null, label), children);
