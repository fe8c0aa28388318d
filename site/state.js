// The page's one state. Views are functions of these signals; planner.js and runner.js keep the
// engine's answers in step with the document.

import { batch, computed, signal } from '@preact/signals';
import { sameTarget } from './figure/target.js';

/** @import { Attempt, Diagnostic, Plan, Profile, Run, Trace } from '../build/engine.js' */
/** @import { Target } from './figure/target.js' */

/**
 * A text that the editor can hold.
 * @typedef {object} Sheet
 * @property {string} id Tells sheets apart: each has an undo history of its own.
 * @property {'draft' | 'example' | 'file' | 'exercise'} kind The course saves an exercise's text itself.
 * @property {string} title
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

/** The sheet as the engine's Document: spread it into a request. */
export const source = computed(() => ({ ...sheet.value.extra, text: sheet.value.text }));

/** The last good plan, with the sheet and the Document that it was made from. */
export const planned = signal(
  /** @type {{plan: Plan, sheet: Sheet, source: {text: string}} | null} */ (null),
);

export const plan = computed(() => planned.value?.plan ?? null);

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
 * One vertex's part in a run. It has its attempts only if they are few enough to draw.
 * @typedef {{vertex: Run['vertices'][number], profile?: Profile, attempts?: Attempt[]}} Lane
 */

/** The latest run, with what the timeline draws of it and the Document that ran. */
export const run = signal(
  /** @type {{result: Run, lanes: Lane[], decisions: Trace | null, source: {text: string}} | null} */ (null),
);
export const running = signal(false);

/** Where the timeline is scrubbed to, in simulated milliseconds. */
export const playhead = signal(0);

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
    }
    visitor.value = next;
  });
}
