// The files that the page can make of a plan. The engine writes all but the figure.

import { call } from '../engine/engine.js';
import { textKind } from '../state/current.js';
import { source } from '../state/documents.js';
import { download } from '../state/download.js';
import { fileStem } from '../state/saved-documents.js';
import { standalone } from './svg.js';

/** @import { Format } from '../state/kind.js' */

/** @param {string} to */
const byEngine = (to) => async () => ({ content: (await call('export', { ...source.peek(), to })).text });

async function figure() {
  const svg = document.querySelector('.fig-viewport > svg');
  if (!(svg instanceof SVGSVGElement)) throw new Error('There is no figure to save yet.');
  return { content: standalone(svg, svg.getAttribute('aria-label') ?? '') };
}

/** @type {Format[]} */
const PLAN_FORMATS = [
  { label: 'SVG', about: 'The figure as you see it, for slides', ending: 'plan.svg', write: figure },
  { label: 'Text', about: 'The plan as an outline', ending: 'plan.txt', write: byEngine('text') },
  {
    label: 'JSON',
    about: 'The plan, with the steps behind each number',
    ending: 'plan.json',
    write: byEngine('json'),
  },
  { label: 'DOT', about: 'Both wings, for Graphviz', ending: 'plan.dot', write: byEngine('dot') },
  {
    label: 'Mermaid',
    about: 'Both wings, for a README or a wiki',
    ending: 'plan.mmd',
    write: byEngine('mermaid'),
  },
];

/** The formats that the open text can take. */
export const formats = () => [...PLAN_FORMATS, ...(textKind.value?.exportFormats ?? [])];

/**
 * Saves a file, and returns what it could not carry over.
 * @param {Format} format
 */
export async function exportAs({ ending, write }) {
  const { content, omitted = [] } = await write();
  // A DAG file may be JSON too, and its plan must not take its name.
  download(`${fileStem()}-${ending}`, content);
  return omitted;
}
