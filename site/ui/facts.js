// The parts of the inspector: values that expand into the steps that explain them.

import { h } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { latestPlan, stale } from '../state/current.js';
import { whyTopic } from '../state/why.js';
import { button } from './controls.js';
import { className } from './format.js';
import { breakable } from './names.js';
import { SettingName, Term } from './term.js';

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
        setting && h('span', { class: 'source' }, 'Set by ', h(SettingName, { name: setting })),
        upstream && h(JavaName, { name: upstream }),
      ),
    ),
  );
}

/**
 * A named value, which expands into its steps if it has any.
 * @param {object} props
 * @param {string} props.name
 * @param {string} props.value
 * @param {Step[] | null} [props.steps]
 * @param {boolean} [props.open]
 * @param {string} [props.question]
 * @param {import('../state/why.js').Topic} [props.topic]
 * @param {string} [props.term] The glossary's anchor for the name.
 * @param {string} [props.valueTerm] The glossary's anchor for the value, in a fact without steps.
 */
export function Fact({ name, value, steps, open, question = 'Why this number?', topic, term, valueTerm }) {
  const details = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  const wanted = topic !== undefined && whyTopic.value === topic;
  useLayoutEffect(() => {
    if (!wanted) return;
    whyTopic.value = null;
    if (!details.current) return;
    details.current.open = true;
    details.current.scrollIntoView({ block: 'nearest' });
  }, [wanted]);
  if (!steps?.length) {
    const linked = line(withTerm(term, breakable(name)), withTerm(valueTerm, breakable(value)));
    return h('div', { class: 'fact' }, h('div', { class: 'fact-line' }, linked));
  }
  const why = h('span', { class: 'fact-why' }, question);
  return h(
    'details',
    { class: 'fact', open, ref: details },
    h('summary', { class: 'fact-line' }, line(breakable(name), breakable(value)), ' ', why),
    h(Steps, { steps }),
    // A summary is a button, which may not contain a link.
    term && h('p', { class: 'fact-term note' }, 'Glossary: ', withTerm(term, term.replaceAll('-', ' '))),
  );
}

/** @type {(name: ComponentChildren, value: ComponentChildren) => ComponentChildren} */
const line = (name, value) => [
  h('span', { class: 'fact-name' }, name),
  ' ',
  h('span', { class: 'fact-value' }, value),
];

/** @type {(term: string | undefined, text: ComponentChildren) => ComponentChildren} */
const withTerm = (term, text) => (term ? h(Term, { of: term }, text) : text);

/**
 * A group of facts. `kind` is the real system's name for it, such as InputSpec, and `term` is the
 * glossary's anchor for that.
 * @param {{kind: string, title: string, term?: string, children?: ComponentChildren}} props
 */
export const Part = ({ kind, title, term, children }) =>
  h(
    'div',
    { class: 'spec', role: 'group', 'aria-label': `${kind} ${title}` },
    h('h3', null, withTerm(term, h('code', null, kind)), ` ${title}`),
    children,
  );

/** @type {(number: string, onClick: () => void) => import('preact').ComponentChild} */
export const whyButton = (number, onClick) =>
  button(number, onClick, { class: 'why', title: 'Why this number?' });

/** The glossary's anchor for each kind of subject. @type {Record<string, string | undefined>} */
const SUBJECT_TERMS = {
  Buffer: 'buffer',
  Edge: 'edge',
  TaskSpec: 'taskspec',
  Vertex: 'vertex',
  'Vertex group': 'vertex-group',
};

/** @type {(kind: string, name: string, ...children: ComponentChildren[]) => import('preact').VNode<any>} */
export const factList = (kind, name, ...children) =>
  h(
    'div',
    { key: kind, class: 'subject' },
    h('h2', null, h('span', { class: 'label' }, withTerm(SUBJECT_TERMS[kind], kind)), ' ', name),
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
