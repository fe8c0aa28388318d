// The Plot tab: one vertex's task count against one setting.

import { signal } from '@preact/signals';
import { Fragment, h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { plan } from '../dag/state.js';
import { loadReference, reference } from '../engine/reference.js';
import { stale } from '../state/current.js';
import { source } from '../state/documents.js';
import { Table } from '../ui/table.js';
import { Chart } from './chart.js';
import { Tally } from './counts.js';
import { Answer, Fold, Status } from './parts.js';
import { isCurrent, sweeping, useFollowing } from './queries.js';
import { SetLines } from './set-lines.js';

/** @import { Sweep } from '../../build/engine.js' */

/** What to plot. The engine picks whatever is left out. */
const chosen = signal(/** @type {{vertex?: string, setting?: string}} */ ({}));

/** @param {string} value */
const option = (value) => h('option', { value }, value);

/** @param {{vertex?: string, setting?: string, telling: string[]}} props */
function Pickers({ vertex = '', setting = '', telling }) {
  useEffect(() => void loadReference(), []);
  const others =
    reference.value?.settings.map(({ name }) => name).filter((name) => !telling.includes(name)) ?? [];
  /** @type {(choose: (value: string) => typeof chosen.value) => (event: {currentTarget: HTMLSelectElement}) => void} */
  const picking =
    (choose) =>
    ({ currentTarget }) => {
      chosen.value = choose(currentTarget.value);
    };
  return h(
    'div',
    { class: 'job-pickers' },
    h('label', { for: 'job-vertex' }, 'Tasks of'),
    h(
      'select',
      { id: 'job-vertex', value: vertex, onChange: picking((name) => ({ vertex: name })) },
      plan.value?.vertices.map(({ name }) => option(name)),
    ),
    h('label', { for: 'job-setting' }, 'against'),
    h(
      'select',
      { id: 'job-setting', value: setting, onChange: picking((name) => ({ vertex, setting: name })) },
      h('optgroup', { label: 'Settings that bear on it' }, telling.map(option)),
      h('optgroup', { label: 'Other settings' }, others.map(option)),
    ),
  );
}

/** @param {{sweep: Sweep, text: string}} props */
function Plotted({ sweep, text }) {
  const { title, summary, points } = sweep;
  const [value, pick] = useState('');
  const picked =
    points.find((point) => point.value === value) ?? points.find(({ current }) => current) ?? points[0];
  return h(
    Fragment,
    null,
    h(
      'figure',
      { class: 'job-plot' },
      h(Chart, { sweep, picked, onPick: (point) => pick(point.value) }),
      h('figcaption', null, summary),
    ),
    picked.current
      ? h('p', { class: 'note' }, 'Press a value, or use the arrow keys, for its set line.')
      : [
          h(
            'p',
            null,
            `At ${picked.tick}: `,
            h('span', { class: 'job-tally' }, picked.text),
            ` (${picked.label})`,
          ),
          h(SetLines, { key: picked.value, lines: picked.lines, changes: picked.changes, text }),
        ],
    h(
      Fold,
      { label: 'As a table' },
      h(Table, {
        label: title,
        columns: ['Value', { title: 'Tasks', numeric: true }],
        rows: points.map((point) => [
          point.current ? `${point.tick} (now)` : point.tick,
          h(Tally, { of: point }),
        ]),
      }),
    ),
  );
}

export function Plot() {
  // A choice lapses with its vertex.
  const wanted = plan.value?.vertices.some(({ name }) => name === chosen.value.vertex) ? chosen.value : {};
  useFollowing(sweeping, stale.value ? null : { ...source.value, ...wanted });
  const answered = sweeping.failure.value ? null : sweeping.answered.value;
  const sweep = answered?.answer;
  return h(
    Fragment,
    null,
    h(Pickers, { vertex: sweep?.vertex, setting: sweep?.setting, ...wanted, telling: sweep?.settings ?? [] }),
    h(Status, { query: sweeping, doing: 'Planning each value…' }),
    answered &&
      h(
        Answer,
        { current: isCurrent(answered) && !sweeping.busy.value },
        h(Plotted, {
          key: answered.answer.title,
          sweep: answered.answer,
          text: answered.question.text ?? '',
        }),
      ),
  );
}
