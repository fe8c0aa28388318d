// Draws a run over the physical plan: what each task is doing, and the path of one record.

/** @import { RecordPath } from '../../../../build/engine.js' */
/** @import { Link } from '../types.js' */
import { h } from 'preact';
import { targetKey } from '../../../state/target.js';

/**
 * A task that is being retried has two words: how its last attempt ended, and what it is doing.
 * @typedef {'unscheduled' | 'waiting' | 'working' | 'done' | `${'failed' | 'killed'}${'' | ' waiting' | ' working'}`} Phase
 */

/**
 * @typedef {object} Overlay
 * @property {Map<string, Phase>} phases By each task's target key.
 * @property {RecordPath | null} trail
 */

const SIGNS = Object.entries({
  done: 'M-2.5 0L-.8 2L2.5 -2',
  failed: 'M-2 -2L2 2M2 -2L-2 2',
  killed: 'M-2.8 0H2.8',
});

export const drawHatching = () =>
  h(
    'pattern',
    {
      id: 'fig-hatching',
      width: 4,
      height: 4,
      patternUnits: 'userSpaceOnUse',
      patternTransform: 'rotate(45)',
    },
    h('rect', { width: 1, height: 4 }),
  );

/**
 * Shows a phase without relying on colour: hatching for waiting, and an icon for how an attempt ended.
 * @param {Phase | undefined} phase
 * @param {{x: number, y: number, width: number, height: number}} box
 */
export function drawPhase(phase, box) {
  const [ending, d] = SIGNS.find(([end]) => phase?.startsWith(end)) ?? [];
  return [
    phase?.endsWith('waiting') && h('rect', { class: 'fig-waiting', ...box, rx: 2 }),
    ending &&
      h(
        'g',
        { class: `fig-ending is-${ending}`, transform: `translate(${box.x + box.width - 2} ${box.y + 1})` },
        h('circle', { r: 5 }),
        h('path', { d }),
      ),
  ];
}

/**
 * The keys of every vertex, task and edge that a record passes through.
 * @param {RecordPath} trail
 */
export const keysOnPath = ({ stops }) =>
  new Set(
    stops.flatMap(({ vertex, task, hops }) => [
      targetKey({ kind: 'vertex', vertex }),
      targetKey({ kind: 'task', vertex, task }),
      ...hops.map(({ edge }) => targetKey({ kind: 'edge', edge })),
    ]),
  );

/**
 * Whether a record travels on a link of an edge.
 * @type {(trail: RecordPath, edge: number, link: Link) => boolean}
 */
export const travels = ({ stops }, edge, [source, output, destination]) =>
  stops.some(
    ({ task, hops }) =>
      task === destination &&
      hops.some((hop) => hop.edge === edge && hop.source === source && hop.output === output),
  );
