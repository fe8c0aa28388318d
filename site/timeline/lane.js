// One vertex's lane: a bar for each attempt or, when there are many, the profile of their number.

import { h } from 'preact';
import { sameTarget } from '../figure/target.js';
import { counted, seconds } from '../format.js';
import { hover, point, select, selection } from '../state.js';
import { along, skyline } from './scale.js';

/** @import { Attempt, Profile } from '../../build/engine.js' */
/** @import { Target } from '../figure/target.js' */

/**
 * The props that link an element to its counterparts in the text and the figure.
 * @param {Target} target
 */
function linkedTo(target) {
  return {
    'data-lit': sameTarget(target, hover.value) || sameTarget(target, selection.value),
    onPointerEnter: () => point(target),
    onPointerLeave: () => point(null),
    onClick: () => select(target),
  };
}

/** @param {Attempt} attempt */
function describe({ vertex, task, attempt, state, scheduled, ended, waitedFor, cause }) {
  const wait = waitedFor ? `, after waiting for ${waitedFor}` : '';
  return `${vertex}.${task}, attempt ${attempt}: ${seconds(scheduled)} to ${seconds(ended)}, ${state.toLowerCase()}${wait}. ${cause ?? ''}`.trim();
}

/** @param {{attempt: Attempt, duration: number}} props */
function Bar({ attempt, duration }) {
  const { vertex, task, state, scheduled, launched, ready, ended } = attempt;
  /** @type {(kind: string, from: number | bigint, to: number | bigint) => import('preact').ComponentChild} */
  const stretch = (kind, from, to) =>
    to > from && h('span', { class: kind, style: { flexGrow: Number(to) - Number(from) } });
  return h(
    'div',
    {
      class: `bar ${state.toLowerCase()}`,
      title: describe(attempt),
      style: {
        '--row': task,
        left: along(scheduled, duration),
        width: along(Number(ended) - Number(scheduled), duration),
      },
      ...linkedTo({ kind: 'task', vertex, task }),
    },
    stretch('queued', scheduled, launched),
    stretch('waiting', launched, ready),
    stretch('working', ready, ended),
  );
}

/** @param {{profile: Profile}} props */
function Skyline({ profile: { waiting, working } }) {
  const alive = working.map((n, i) => n + waiting[i]);
  const peak = Math.max(1, ...alive);
  return h(
    'div',
    { class: 'profile' },
    h('span', { class: 'waiting', style: { clipPath: skyline(alive, peak) } }),
    h('span', { class: 'working', style: { clipPath: skyline(working, peak) } }),
  );
}

/** @param {{lane: import('../state.js').Lane, duration: number}} props */
export function Lane({ lane: { vertex, attempts, profile }, duration }) {
  const { name, parallelism, state, start, end } = vertex;
  return h(
    'div',
    { class: 'lane' },
    h(
      'button',
      { type: 'button', class: 'lane-name', title: name, ...linkedTo({ kind: 'vertex', vertex: name }) },
      h('code', null, name),
      ' ',
      h('span', null, counted(parallelism, 'task')),
    ),
    h(
      'div',
      {
        class: 'track',
        role: 'img',
        'aria-label': `${name} ${state.toLowerCase()}: ${seconds(start)} to ${seconds(end)}`,
        style: { '--rows': attempts ? Math.max(parallelism, 1) : 1 },
      },
      attempts
        ? attempts.map((attempt) => h(Bar, { attempt, duration }))
        : profile && h(Skyline, { profile }),
    ),
  );
}
