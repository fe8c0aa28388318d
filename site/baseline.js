// The plan that changed numbers are shown against: a pinned one, or else the one before the last edit.

import { computed, effect, signal } from '@preact/signals';
import { difference } from './editor/positions.js';
import { planned } from './state.js';

/** A plan as a run has reshaped it differs for other reasons than an edit. */
const written = computed(() => (planned.value && 'at' in planned.value.source ? undefined : planned.value));

/**
 * Whether a text is another DAG pasted over the last, which is nothing to compare with.
 * @param {string} before
 * @param {string} after
 */
function isReplaced(before, after) {
  const [old, lines] = [new Set(before.split('\n')), after.split('\n')];
  const kept = lines.filter((line) => old.has(line)).length;
  return kept <= lines.length / 2 && difference(before, after).insert.length > after.length / 2;
}

/**
 * @template P
 * @param {{value: {plan: P, sheet: {id: string}, source: {text: string}} | null | undefined}} plans
 * The latest plan of a text. While it is undefined, nothing is compared and nothing forgotten.
 */
export function followPlans(plans) {
  const pinned = signal(/** @type {P | null} */ (null));
  const beforeEdit = signal(/** @type {P | null} */ (null));
  /** @type {Exclude<typeof plans.value, undefined>} */
  let last = null;
  let editedLine = 0;

  effect(() => {
    const now = plans.value;
    if (now === undefined) return;
    if (!now || now.sheet.id !== last?.sheet.id) {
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
    baseline: computed(() => (plans.value ? (pinned.value ?? beforeEdit.value) : null)),
    togglePin() {
      pinned.value = pinned.peek() ? null : (last?.plan ?? null);
    },
  };
}

export const { pinned, baseline, togglePin } = followPlans(written);
