// Fetches a vertex's attempts, one page of tasks at a time.

import { h } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { LONG_TIME_LIMIT } from '../../engine/engine.js';
import { useAnswer } from '../../engine/use-answer.js';
import { Pager } from '../../ui/pager.js';

/** @import { Run } from '../../../build/engine.js' */

const PAGE = 16;

/**
 * Returns the attempts of one page of a vertex's tasks, sorted by task, and the pager.
 * @param {{text: string}} source
 * @param {Run['vertices'][number]} vertex
 * @param {{task?: number} | null} [wanted] Turns to the page of this task, whenever the object changes.
 */
export function useTasks(source, { name, parallelism: total }, wanted) {
  const wantedPage = Math.floor((wanted?.task ?? 0) / PAGE) * PAGE;
  const [page, onMove] = useState(wantedPage);
  useEffect(() => {
    if (wanted) onMove(wantedPage);
  }, [wanted]);
  const first = page < total ? page : 0;
  const question = { vertex: name, tasks: { first, count: PAGE } };
  const { result, error } = useAnswer('trace', source, question, LONG_TIME_LIMIT);
  return {
    attempts: result?.attempts.toSorted((a, b) => a.task - b.task) ?? [],
    pager: [
      error && h('p', { class: 'note' }, error.message),
      h(Pager, { nouns: 'tasks', first, size: PAGE, total, onMove }),
    ],
  };
}
