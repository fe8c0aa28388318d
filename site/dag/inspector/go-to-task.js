// Selects any task by its index, even one that the figure does not draw.

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { selection } from '../../state/selection.js';
import { valueIn } from '../../ui/controls.js';
import { count } from '../../ui/format.js';

/** @param {{plan: import('../../../build/engine.js').Plan}} props */
export function GoToTask({ plan }) {
  const [error, setError] = useState('');
  const vertices = plan.vertices.filter(({ parallelism }) => parallelism > 0);
  const target = selection.value;
  const selected = target && 'vertex' in target ? target.vertex : undefined;
  const [chosen, choose] = useState(selected);
  useEffect(() => choose((last) => selected ?? last), [selected]);
  if (vertices.length === 0) return null;
  const { name, parallelism } = vertices.find((vertex) => vertex.name === chosen) ?? vertices[0];

  /** @param {SubmitEvent} event */
  function onSubmit(event) {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    const digits = String(form.get('task')).replace(/[\s,_]/g, '') || '0';
    const exists = /^\d+$/.test(digits) && Number(digits) < parallelism;
    setError(exists ? '' : `The tasks of ${name} are numbered 0 to ${count(parallelism - 1)}.`);
    if (exists) selection.value = { kind: 'task', vertex: name, task: Number(digits) };
  }

  const onChange = (/** @type {Event} */ event) => choose(valueIn(event));
  return h(
    'form',
    { class: 'go-to-task', onSubmit },
    h('label', { class: 'label', for: 'task-index' }, 'Go to task'),
    h(
      'select',
      { 'aria-label': 'Vertex of the task', value: name, onChange },
      vertices.map((vertex) => h('option', { value: vertex.name }, vertex.name)),
    ),
    h('input', {
      id: 'task-index',
      name: 'task',
      inputMode: 'numeric',
      autocomplete: 'off',
      placeholder: '0',
    }),
    h('button', { type: 'submit' }, 'Go'),
    h('p', { class: 'note error', 'aria-live': 'polite' }, error),
  );
}
