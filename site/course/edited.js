// Each lesson's and symptom's text as the learner left it. It lasts as long as the tab.

import { activeDocument, openDocument } from '../state/documents.js';

/** By document id. @type {Map<string, string>} */
const edited = new Map();

/**
 * Opens a page's scenario with the learner's edits, and keeps further ones until the returned function is called.
 * @param {Pick<import('../state/documents.js').TextDocument, 'id' | 'title' | 'text' | 'extra'>} scenario
 */
export function openScenario(scenario) {
  const { id, text } = scenario;
  openDocument({ ...scenario, kind: 'exercise', heading: 'Text', text: edited.get(id) ?? text });
  return activeDocument.subscribe((open) => open.id === id && edited.set(id, open.text));
}
