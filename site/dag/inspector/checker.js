// The result of checking an edge's router script against all small task counts.

import { h } from 'preact';
import { useAnswer } from '../../engine/use-answer.js';
import { Part } from '../../ui/facts.js';
import { counted } from '../../ui/format.js';
import { ProblemList } from '../../ui/problems.js';

/** @param {{source: {text: string}, edge: number}} props */
export function Checker({ source, edge }) {
  const { result, error } = useAnswer('check', source, { edge });
  if (error) return error.code === 'built-in-router' ? null : h('p', { class: 'note' }, error.message);
  if (!result) return null;
  const { sound, cases, diagnostics } = result;
  return h(
    Part,
    { kind: 'Edge manager check', title: sound ? 'passed' : 'found a problem' },
    sound
      ? h('p', null, `No problem was found in ${counted(cases, 'pair')} of small task counts.`)
      : h(ProblemList, { label: 'Smallest failing cases', problems: diagnostics, text: source.text }),
  );
}
