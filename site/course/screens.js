// The three layouts of a course's pages: for a lesson, for a prediction, and for an edit.

import { computed } from '@preact/signals';
import { h } from 'preact';
import { useMemo } from 'preact/hooks';
import { latestPlan } from '../state/current.js';
import { activeDocument } from '../state/documents.js';
import { Workspace } from '../ui/panes/workspace.js';
import { RunButton } from '../ui/run-button.js';
import { detailsColumn, detailsPane, figurePane, runPane, textPane } from '../workspace/panes.js';
import { Listing } from './text.js';

/** @import { ComponentChildren } from 'preact' */
/** @import { FigureOptions } from '../state/kind.js' */
/** @import { Pane } from '../ui/panes/workspace.js' */

/**
 * @typedef {object} ScreenProps
 * @property {string} documentId The page's document. An edit question's is below it, after a slash.
 * @property {ComponentChildren} reading
 * @property {ComponentChildren} [action] The button that a phone keeps beside its tabs.
 */

/**
 * A page's text and figure panes. Each is blank for as long as it would show the previous document.
 * @param {string} documentId
 * @param {FigureOptions} options
 */
function useOwnPanes(documentId, options) {
  const [opened, planned] = useMemo(() => {
    const isOwn = (/** @type {string} */ id) => `${id}/`.startsWith(`${documentId}/`);
    const opened = computed(() => isOwn(activeDocument.value.id));
    return [opened, computed(() => opened.value && isOwn(latestPlan.value?.documentId ?? documentId))];
  }, [documentId]);
  const waiting = h('p', { class: 'course-waiting' }, 'Planning…');
  return {
    text: opened.value ? textPane() : { ...textPane(), content: null },
    figure: planned.value ? figurePane(options) : { ...figurePane(), content: waiting },
    run: planned.value ? runPane() : null,
  };
}

/** @type {(label: string, content: ComponentChildren) => Pane} */
const readingPane = (label, content) => ({ id: 'reading', label, min: 160, content });

/** @type {() => Pane} */
const detailsUnderFigure = () => ({ ...detailsPane(), size: 42, min: 160 });

/** The height of the editor's pane that fits a text, in percent of a laptop's window. @param {string} text */
const heightFor = (text) => Math.min(42, Math.max(24, 6.5 + 2.3 * text.split('\n').length));

/**
 * A column of prose beside the figure. The text, if it is shown, goes under the prose that asks for the edit.
 * @param {ScreenProps & {scenario: string, showsText: boolean}} props
 */
export function LessonScreen({ documentId, reading, scenario, showsText }) {
  const { text, figure, run } = useOwnPanes(documentId, { editing: 'counts' });
  const editor = { ...text, size: heightFor(scenario), min: 150, phoneOnly: !showsText };
  return h(Workspace, {
    name: 'lesson',
    action: h(RunButton, null),
    columns: [
      { size: 42, min: 300, panes: [readingPane('Lesson', reading), editor] },
      { min: 300, panes: [figure, run] },
      detailsColumn(),
    ],
  });
}

/**
 * The questions beside the figure. While the answers are masked, nothing can be edited, run or inspected.
 * The text, if it is shown, gets a column between them, and the panes are arranged as for an edit.
 * @param {ScreenProps & {showsText: boolean, masked: boolean}} props
 */
export function PredictScreen({ documentId, reading, action, showsText, masked }) {
  /** @type {FigureOptions} */
  const options = masked ? { editing: 'none', hideRun: true, hideDetails: true } : { editing: 'counts' };
  const { text, figure, run } = useOwnPanes(documentId, options);
  const content = masked && text.content ? h(Listing, null) : text.content;
  return h(Workspace, {
    name: 'predict',
    action,
    columns: [
      { size: showsText ? 36 : 44, min: 300, panes: [readingPane('Question', reading)] },
      { size: 31, min: 260, panes: [{ ...text, content, phoneOnly: !showsText }, showsText && run] },
      { min: 280, panes: [figure, showsText ? !masked && detailsUnderFigure() : run] },
      !showsText && !masked && detailsColumn(),
    ],
  });
}

/**
 * The editor between the task and the figure. Details shares the figure's column, so it never narrows the editor.
 * @param {ScreenProps & {ask?: ComponentChildren}} props A phone repeats `ask` above the editor.
 */
export function EditScreen({ documentId, reading, action, ask }) {
  const { text, figure, run } = useOwnPanes(documentId, { editing: 'counts' });
  const content = h('div', { class: 'course-editor' }, ask && h('p', null, ask), text.content);
  return h(Workspace, {
    name: 'edit',
    action,
    columns: [
      { size: 27, min: 260, panes: [readingPane('Task', reading)] },
      { min: 320, panes: [{ ...text, min: 160, content }, run && { ...run, size: 36 }] },
      { size: 32, min: 280, panes: [figure, detailsUnderFigure()] },
    ],
  });
}
