// A run over the physical wing: what each task is doing, and the way of one record.

/** @import { RecordPath } from '../../../../build/engine.js' */
/** @import { Link } from '../types.js' */
import { h } from 'preact';
import { targetKey } from '../../../state/target.js';

/**
 * A task that is being tried again has two words.
 * @typedef {'unscheduled' | 'waiting' | 'working' | 'done' | `${'failed' | 'killed'}${'' | ' waiting' | ' working'}`} Phase
 */

/**
 * @typedef {object} Overlay
 * @property {Map<string, Phase>} phases By the key of each task's target.
 * @property {RecordPath | null} trail
 */

const SIGNS = { done: 'M-2.5 0L-.8 2L2.5 -2', failed: 'M-2 -2L2 2M2 -2L-2 2', killed: 'M-2.8 0H2.8' };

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
 * What colour alone must not say: hatching for a wait, and a sign on the corner for an end.
 * @param {Phase | undefined} phase
 * @param {{x: number, y: number, width: number, height: number}} box
 */
export function drawPhase(phase, box) {
  const ending = /** @type {(keyof typeof SIGNS)[]} */ (Object.keys(SIGNS)).find((end) =>
    phase?.startsWith(end),
  );
  return [
    phase?.endsWith('waiting') && h('rect', { class: 'fig-waiting', ...box, rx: 2 }),
    ending &&
      h(
        'g',
        { class: `fig-ending is-${ending}`, transform: `translate(${box.x + box.width - 2} ${box.y + 1})` },
        h('circle', { r: 5 }),
        h('path', { d: SIGNS[ending] }),
      ),
  ];
}

/**
 * The keys of all that a record passes.
 * @param {RecordPath} trail
 */
export const litBy = ({ stops }) =>
  new Set(
    stops.flatMap(({ vertex, task, hops }) => [
      targetKey({ kind: 'vertex', vertex }),
      targetKey({ kind: 'task', vertex, task }),
      ...hops.map(({ edge }) => targetKey({ kind: 'edge', edge })),
    ]),
  );

/**
 * Whether a record travels on a link of an edge.
 * @param {RecordPath} trail
 * @param {number} edge
 * @param {Link} link
 */
export const travels = ({ stops }, edge, [source, output, destination]) =>
  stops.some(
    ({ task, hops }) =>
      task === destination &&
      hops.some((hop) => hop.edge === edge && hop.source === source && hop.output === output),
  );
