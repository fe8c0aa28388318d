// The page's one state. Views are functions of these signals; planner.js and runner.js keep the
// engine's answers in step with the document.

import { batch, computed, signal } from '@preact/signals';
import { sameTarget } from './figure/target.js';

/** @import { Attempt, Binding, Diagnostic, Pipeline, Plan, Profile, Run, Stream, StreamSeries, Trace } from '../build/engine.js' */
/** @import { Target } from './figure/target.js' */

/**
 * A text that the editor can hold.
 * @typedef {object} Sheet
 * @property {string} id Tells sheets apart: each has an undo history of its own.
 * @property {'draft' | 'example' | 'file' | 'link' | 'import' | 'exercise'} kind The course saves an exercise's text itself.
 * @property {string} title
 * @property {string} [heading] Stands over the editor, in place of the kind.
 * @property {string} text
 * @property {Record<string, unknown>} [extra] Further Document fields, sent with every request.
 */

/** The learner's own DAG. Nothing but their edits changes it. */
export const draft = signal(
  /** @type {Sheet} */ ({ id: 'draft', kind: 'draft', title: 'Your draft', text: '' }),
);

/** The sheet that lies over the draft, if one does. */
const visitor = signal(/** @type {Sheet | null} */ (null));

/** The sheet in the editor. */
export const sheet = computed(() => visitor.value ?? draft.value);

/** The files that are bound to each sheet's inputs, by its id and their names. */
export const bound = signal(/** @type {Record<string, Record<string, Binding>>} */ ({}));

/** The sheet as the engine's Document: spread it into a request. */
export const source = computed(() => {
  const { id, extra, text } = sheet.value;
  const inputs = bound.value[id] ?? {};
  return { ...extra, ...(Object.keys(inputs).length > 0 && { inputs }), text };
});

/** The last good plan, with the sheet and the Document that it was made from. */
export const planned = signal(
  /** @type {{plan: Plan, sheet: Sheet, source: {text: string}} | null} */ (null),
);

export const plan = computed(() => planned.value?.plan ?? null);

/** Whether the engine takes the text for a Numaflow Pipeline. */
export const isPipeline = signal(false);

/** The last good plan of a pipeline. At most one of this and `planned` is set. */
export const pipelined = signal(
  /** @type {{plan: Pipeline, sheet: Sheet, source: {text: string}} | null} */ (null),
);

/** The rules that the text of a pipeline asks for, even if it breaks them. */
export const pipelineRules = signal('');

/** Whether the engine refused a later text than the plan's, or failed on it. */
export const stale = signal(false);

/** The engine's latest diagnostics, with the text that their ranges refer to. */
export const checked = signal(
  /** @type {{text: string, problems: Diagnostic[]}} */ ({ text: '', problems: [] }),
);

export const problems = computed(() => checked.value.problems);

/** The links of the windows that the figure wants. */
export const links = signal(/** @type {import('./figure/types.js').WindowLinks[]} */ ([]));

export const selection = signal(/** @type {Target | null} */ (null));
export const hover = signal(/** @type {Target | null} */ (null));

/** What the learner has picked on the drawing, while an exercise asks for that. */
export const prediction = signal(
  /** @type {import('./figure/draw/prediction.js').Prediction | null} */ (null),
);

/**
 * One vertex's part in a run. If its tasks are too many for bars it has a profile, and the attempts of
 * only those that the figure draws.
 * @typedef {{vertex: Run['vertices'][number], profile?: Profile, attempts: Attempt[]}} Lane
 */

/**
 * A run, with what the timeline draws of it and the Document that ran.
 * @typedef {{result: Run, lanes: Lane[], decisions: Trace | null, source: {text: string}}} Ran
 */

/** The latest run. */
export const run = signal(/** @type {Ran | null} */ (null));

/** The latest run, unless the document has changed since. */
export const currentRun = computed(() =>
  run.value && JSON.stringify(run.value.source) === JSON.stringify(source.value) ? run.value : null,
);

/** The latest run of a pipeline, with its samples if it can be replayed. */
export const streamed = signal(
  /** @type {{result: Stream, series: StreamSeries | null, source: {text: string}} | null} */ (null),
);

/** The text and the simulated length of the latest run, of either kind. */
export const replayed = computed(() => {
  if (streamed.value)
    return { text: streamed.value.source.text, duration: Number(streamed.value.result.time) };
  return run.value && { text: run.value.source.text, duration: Number(run.value.result.duration) };
});

export const running = signal(false);
export const progress = signal(
  /** @type {(import('./engine/client.js').Progress & {text?: string}) | null} */ (null),
);

/** Where the timeline is scrubbed to, in simulated milliseconds. */
export const playhead = signal(0);

/** The events of the current run that reconfigure a vertex. */
export const reshapings = computed(
  () => currentRun.value?.decisions?.events.filter(({ kind }) => kind === 'vertex-reconfigured') ?? [],
);

/** The time of the last of them that the playhead has passed. The plan is shown as it stood then. */
export const shapeTime = computed(
  () => reshapings.value.findLast(({ time }) => time <= playhead.value)?.time,
);

/** The URL's fragment without its "#": "/course". */
export const route = signal('');

/** The panel that a phone's bottom sheet shows, or null while it is folded. A desktop shows all. */
export const panel = signal(/** @type {'lesson' | 'text' | 'details' | null} */ ('lesson'));

/** @typedef {{text: string, action?: {label: string, perform: () => void}}} Notice */

/** Messages about the page itself, at most one for each topic. */
export const notices = signal(/** @type {Record<string, Notice>} */ ({}));

/**
 * Pins a target, or with null nothing.
 * @param {Target | null} target
 */
export function select(target) {
  if (!sameTarget(target, selection.peek())) selection.value = target;
}

/**
 * Lights up a target wherever it is drawn, or with null nothing.
 * @param {Target | null} target
 */
export function point(target) {
  if (!sameTarget(target, hover.peek())) hover.value = target;
}

/**
 * Shows a notice in place of the topic's last one, or with null takes it away.
 * @param {string} topic
 * @param {Notice | null} notice
 */
export function notify(topic, notice) {
  const { [topic]: last, ...others } = notices.peek();
  if (notice) notices.value = { ...others, [topic]: notice };
  else if (last) notices.value = others;
}

/**
 * Changes the text of the sheet in the editor, as one step that can be undone.
 * @param {string} text
 */
export function setText(text) {
  const holder = visitor.peek() ? visitor : draft;
  if (text !== sheet.peek().text) holder.value = { ...sheet.peek(), text };
}

/**
 * Lays a sheet over the draft, or with null goes back to the draft. Opening the id that is already
 * open changes its text and extra fields, and keeps the selection and the undo history.
 * @param {Sheet | null} next
 */
export function openSheet(next) {
  batch(() => {
    if (next?.id !== visitor.peek()?.id) {
      selection.value = null;
      hover.value = null;
      run.value = null;
      streamed.value = null;
    }
    visitor.value = next;
  });
}
