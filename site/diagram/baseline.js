// Tracks the plan that changes are shown against: the pinned one, or else the one before the last edit.

import { computed, effect, signal } from '@preact/signals';
import { difference } from '../engine/positions.js';
import { compareBy } from './compare.js';

/** @import { Planned } from '../state/kind.js' */
/** @import { Part } from './compare.js' */

/**
 * Whether a different DAG was pasted over the text, in which case there is nothing to compare with.
 * @param {string} before
 * @param {string} after
 */
function isReplaced(before, after) {
  const [old, lines] = [new Set(before.split('\n')), after.split('\n')];
  const unchanged = lines.filter((line) => old.has(line)).length;
  return unchanged <= lines.length / 2 && difference(before, after).insert.length > after.length / 2;
}

/**
 * Compares each plan with the pinned one, or else with the one before the last edit.
 * @template {{vertices: Part[], edges: Part[]}} P
 * @param {{value: (Planned<P> & {documentId: string}) | null | undefined}} plans
 * The latest plan. While it is undefined, nothing is compared and the baseline does not change.
 * @param {(part: P | P['vertices' | 'edges'][number]) => Record<string, string>} read The values to compare.
 */
export function trackComparison(plans, read) {
  const pinned = signal(/** @type {P | null} */ (null));
  const beforeEdit = signal(/** @type {P | null} */ (null));
  /** @type {Exclude<typeof plans.value, undefined>} */
  let last = null;
  let editedLine = 0;

  effect(() => {
    const now = plans.value;
    if (now === undefined) return;
    if (!now || now.documentId !== last?.documentId) {
      pinned.value = null;
      beforeEdit.value = null;
      editedLine = 0;
    } else if (now.source.text !== last.source.text) {
      const { from } = difference(last.source.text, now.source.text);
      const line = now.source.text.slice(0, from).split('\n').length;
      // Edits to one line count as one, so that typing 20 over 40 does not show "2 → 20".
      const replaced = isReplaced(last.source.text, now.source.text);
      if (replaced || line !== editedLine) beforeEdit.value = replaced ? null : last.plan;
      editedLine = replaced ? 0 : line;
    }
    last = now;
  });

  return {
    pinned,
    differences: computed(() =>
      plans.value ? compareBy(read, pinned.value ?? beforeEdit.value, plans.value.plan) : null,
    ),
    togglePin() {
      pinned.value = pinned.peek() ? null : (last?.plan ?? null);
    },
  };
}
