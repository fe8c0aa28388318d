// Plans a DAG, and fetches the links that its figure draws.

import { computed, signal } from '@preact/signals';
import { call, LONG_TIME_LIMIT } from '../engine/engine.js';
import { stringify } from '../engine/json.js';
import { opening } from '../engine/opening.js';
import { latestOnly } from '../state/latest-only.js';
import { playhead } from '../state/replay.js';
import { selection } from '../state/selection.js';
import { edgeTarget, groupTarget, vertexTarget } from '../state/target.js';
import { reconfigurationsShown } from './events/state.js';
import { drawnPage } from './figure/focus.js';
import { linksKey, wantedWindows } from './figure/windows.js';
import { planned, reconfigurations } from './state.js';

/** @import { Plan } from '../../build/engine.js' */
/** @import { Source } from '../state/kind.js' */
/** @import { WindowLinks } from './figure/types.js' */
/** @import { DagPlanned } from './state.js' */

/** The time of the last reconfiguration before the playhead. The plan is shown as it was at that time. */
const planTime = computed(
  () =>
    reconfigurations.value
      .slice(0, reconfigurationsShown.value)
      .findLast(({ time }) => time <= playhead.value)?.time,
);

/**
 * @param {Source} written
 * @param {AbortSignal} signal
 */
export async function plan(written, signal) {
  const at = planTime.value;
  const source = at === undefined ? written : { ...written, at };
  // After a restart, the engine must repeat the run to know the plan at a given time.
  const result = await call('plan', source, {
    signal,
    timeLimit: at === undefined ? undefined : LONG_TIME_LIMIT,
  });
  // Links are published with the plan, so the figure never draws one plan's tasks with another's wires.
  return toPlanned(
    result,
    source,
    await fetchLinks(result, source, windowsFor(result, selection.peek()), signal),
  );
}

/** @param {Source} source The DAG that the page opens with, which was planned at build time. */
export const openingPlan = (source) => toPlanned(opening.plan, source, opening.links);

/** @type {(plan: Plan, source: Source, links: WindowLinks[]) => DagPlanned} */
const toPlanned = (plan, source, links) => ({
  plan,
  source,
  links,
  problems: plan.diagnostics ?? [],
  declarations: [
    ...plan.vertices.map(({ range, name }) => ({ range, target: vertexTarget(name) })),
    ...plan.groups.map(({ range, name }) => ({ range, target: groupTarget(name) })),
    ...plan.edges.map(({ range }, edge) => ({ range, target: edgeTarget(edge) })),
  ],
});

/** @type {(plan: Plan, target: import('../state/target.js').Target | null) => WindowLinks['window'][]} */
const windowsFor = (plan, target) => wantedWindows(plan, target, drawnPage(plan, target));

/** The links that were fetched last, by `linksKey`. @type {Map<string | null, WindowLinks['links']>} */
let known = new Map();

/**
 * Asks the engine only for the windows that an edit may have changed, which is often none.
 * @type {(plan: Plan, source: Source, windows: WindowLinks['window'][], signal: AbortSignal) => Promise<WindowLinks[]>}
 */
async function fetchLinks(plan, source, windows, signal) {
  // A reconfiguration can replace the edge manager of any edge.
  const keys = windows.map((window) => ('at' in source ? null : linksKey(plan, window)));
  const kept = keys.map((key) => known.get(key));
  const missing = windows.filter((_, i) => !kept[i]);
  const fetched =
    missing.length > 0 ? (await call('links', { ...source, windows: missing }, { signal })).links : [];
  const all = windows.map((window, i) => ({ window, links: kept[i] ?? fetched[missing.indexOf(window)] }));
  known = new Map(all.map(({ links }, i) => [keys[i], links]));
  known.delete(null);
  return all;
}

/** The links that were fetched again after the selection changed. */
const refetched = signal(/** @type {{plan: Plan, links: WindowLinks[]} | null} */ (null));

/** The links of the windows that the figure draws. */
export const links = computed(
  () => (refetched.value?.plan === planned.value?.plan ? refetched.value : planned.value)?.links ?? [],
);

latestOnly(async (signal) => {
  const [last, target] = [planned.value, selection.value];
  if (!last) return;
  const windows = windowsFor(last.plan, target);
  if (stringify(windows) === stringify(links.peek().map(({ window }) => window))) return;
  refetched.value = { plan: last.plan, links: await fetchLinks(last.plan, last.source, windows, signal) };
});
