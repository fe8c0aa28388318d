// How a DAG's plan differs from the pinned one, or else from the one before the last edit.

import { computed } from '@preact/signals';
import { trackComparison } from '../diagram/baseline.js';
import { readingOf } from './readings.js';
import { planned } from './state.js';

/** A plan that a run has reconfigured differs for other reasons than an edit. */
const written = computed(() => (planned.value && 'at' in planned.value.source ? undefined : planned.value));

export const comparison = trackComparison(written, readingOf);

/** The changed values of the plan, and of each of its vertices and edges. */
export const changed = computed(() => comparison.differences.value?.changed);

/** @typedef {NonNullable<typeof changed.value>} Changed */
