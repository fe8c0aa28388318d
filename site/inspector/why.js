// A number that can say where it came from.

import { h } from 'preact';
import { className } from '../format.js';

/** @import { Step } from '../../build/engine.js' */

/**
 * Lets a long name break between its words.
 * @param {string} name
 */
const breakable = (name) => name.split(/(?<=\.)|(?<=[a-z])(?=[A-Z])/).map((word) => [word, h('wbr', null)]);

/**
 * A class or a method of Tez's.
 * @param {{name: string}} props
 */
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
        setting && h('span', { class: 'source' }, 'Set by ', h('code', null, setting)),
        upstream && h(JavaName, { name: upstream }),
      ),
    ),
  );
}

/**
 * A named value, which opens into its steps if it has any.
 * @param {{name: string, value: string, steps?: Step[] | null, open?: boolean, question?: string}} props
 */
export function Fact({ name, value, steps, open, question = 'Why this number?' }) {
  const line = [
    h('span', { class: 'fact-name' }, breakable(name)),
    ' ',
    h('span', { class: 'fact-value' }, value),
  ];
  if (!steps?.length) return h('div', { class: 'fact' }, h('div', { class: 'fact-line' }, line));
  return h(
    'details',
    { class: 'fact', open },
    h('summary', { class: 'fact-line' }, line, ' ', h('span', { class: 'fact-why' }, question)),
    h(Steps, { steps }),
  );
}

/**
 * Some facts under a heading, which has the real system's name for them.
 * @param {{kind: string, title: string, children?: import('preact').ComponentChildren}} props
 */
export const Part = ({ kind, title, children }) =>
  h(
    'div',
    { class: 'spec', role: 'group', 'aria-label': `${kind} ${title}` },
    h('h3', null, h('code', null, kind), ` ${title}`),
    children,
  );
