// Draws a run over the overview: a bar of each vertex's tasks, and an icon once the vertex has ended.

import { h } from 'preact';
import { drawBar } from '../../../diagram/overview/draw.js';
import { count } from '../../../ui/format.js';
import { status } from '../../timeline/replay.js';
import { drawPhase } from './run.js';

/** @import { Box } from '../../../diagram/layout/axes.js' */

/** @type {Record<string, import('./run.js').Phase | undefined>} */
const ENDINGS = { SUCCEEDED: 'done', FAILED: 'failed', KILLED: 'killed' };

/**
 * It reads the status itself, so that playing a run redraws nothing else.
 * @param {{vertices: {vertex: {name: string}, box: Box}[]}} props
 */
export function Progress({ vertices }) {
  const byName = new Map(status.value?.vertices.map((vertex) => [vertex.name, vertex]));
  return vertices.map(({ vertex, box }) => {
    const now = byName.get(vertex.name);
    if (!now || now.state === 'NOT_STARTED' || now.parallelism < 0) return null;
    const { completed, working, waiting, parallelism, state } = now;
    return h(
      'g',
      { key: vertex.name, class: 'fig-progress', 'data-vertex': vertex.name, 'data-state': state },
      h('title', null, `${count(completed)} done, ${count(working)} working, ${count(waiting)} waiting`),
      drawBar(box, parallelism, { done: completed, working, waiting }),
      drawPhase(ENDINGS[state], box),
    );
  });
}
