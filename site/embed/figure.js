// The embedded page's view: the plan panel, and under it a bar with the replay and the way to Biplane.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { encodeLink } from '../share/link.js';
import { captureState } from '../share/page-state.js';
import { EngineDownload } from '../shell/engine-download.js';
import { current, latestRun, problems, stale } from '../state/current.js';
import { activeDocument } from '../state/documents.js';
import { notices } from '../state/notices.js';
import { playhead, playing, playOrPause, runIsCurrent, seek } from '../state/replay.js';
import { button, valueIn } from '../ui/controls.js';
import { seconds } from '../ui/format.js';
import { useLoaded } from '../ui/use-loaded.js';
import { linkError, openLink, shared } from './link.js';

const openKind = computed(() => current.value.kind);
const isEdited = computed(() => activeDocument.value.text !== shared.value?.text);

export function EmbeddedFigure() {
  const heading = h('h1', { class: 'visually-hidden' }, 'A figure from Biplane');
  if (linkError.value) {
    const advice = 'Its author can copy the snippet again from Share.';
    return h(
      'main',
      null,
      heading,
      h('p', { class: 'embed-message', role: 'alert' }, `${linkError.value} ${advice}`),
      h('div', { class: 'embed-bar' }, leave('./', 'Open Biplane')),
    );
  }
  const kind = shared.value && openKind.value;
  return h(
    'main',
    null,
    heading,
    kind && h(kind.PlanPanel, { editing: 'counts', hideRun: true, hideDetails: true }),
    h(Messages, null),
    h(EngineDownload, null),
    kind && h(Bar, null),
  );
}

/** There is no editor to list the problems, so this shows the first error. */
function Messages() {
  const error = stale.value ? problems.value.find(({ severity }) => severity === 'error') : undefined;
  return h(
    'div',
    { class: 'embed-messages', role: 'alert' },
    h(
      'div',
      null,
      error && h('div', { class: 'notice' }, h('p', null, error.message)),
      Object.values(notices.value).map(({ text, action }) =>
        h('div', { class: 'notice' }, h('p', null, text), action && button(action.label, action.perform)),
      ),
    ),
  );
}

const Bar = () =>
  h(
    'div',
    { class: 'embed-bar' },
    shared.value?.playhead !== undefined && !shared.value.view?.event && h(Replay, null),
    button('Reset', openLink, { class: 'quiet', disabled: !isEdited.value }),
    h(OpenInBiplane, null),
  );

function Replay() {
  const disabled = !runIsCurrent.value;
  const time = seconds(playhead.value);
  return h(
    'div',
    { class: 'embed-replay', role: 'group', 'aria-label': 'Replay' },
    button(playing.value ? 'Pause' : 'Play', playOrPause, { disabled }),
    h('input', {
      type: 'range',
      min: 0,
      max: latestRun.value?.duration ?? 0,
      value: playhead.value,
      disabled,
      'aria-label': 'Playhead',
      'aria-valuetext': `${time}, simulated`,
      onInput: (/** @type {Event} */ event) => seek(Number(valueIn(event))),
    }),
    h('p', { class: 'note' }, h('code', null, time), ' simulated'),
  );
}

function OpenInBiplane() {
  const state = { ...captureState(), files: shared.value?.files };
  const { value: route } = useLoaded(
    () => encodeLink(state),
    // Encoding for every frame of a replay would slow it down.
    [state.text, state.selection, playing.value || state.playhead, JSON.stringify(state.view)],
  );
  return leave(route ? `./#${route}` : `./${location.hash}`, 'Open in Biplane');
}

/** @type {(href: string, label: string) => import('preact').ComponentChild} */
const leave = (href, label) =>
  h(
    'a',
    { class: 'embed-open', href, target: '_blank', rel: 'noopener' },
    label,
    h('span', { 'aria-hidden': true }, ' ↗'),
  );
