// The files that the page can make of a plan. The engine writes all but the figure.

import { call } from '../engine/engine.js';
import { download } from '../sheets/download.js';
import { fileStem } from '../sheets/files.js';
import { source } from '../state.js';
import { standalone } from './svg.js';

/** @typedef {{label: string, about: string, extension: string, write: () => Promise<string>}} Format */

/** @param {string} to */
const byEngine = (to) => async () => (await call('export', { ...source.peek(), to })).text;

async function figure() {
  const svg = document.querySelector('.fig-viewport > svg');
  if (!(svg instanceof SVGSVGElement)) throw new Error('There is no figure to save yet.');
  return standalone(svg, svg.getAttribute('aria-label') ?? '');
}

/** @type {Format[]} */
export const FORMATS = [
  { label: 'SVG', about: 'The figure as you see it, for slides', extension: 'svg', write: figure },
  { label: 'Text', about: 'The plan as an outline', extension: 'txt', write: byEngine('text') },
  {
    label: 'JSON',
    about: 'The plan, with the steps behind each number',
    extension: 'json',
    write: byEngine('json'),
  },
  { label: 'DOT', about: 'Both wings, for Graphviz', extension: 'dot', write: byEngine('dot') },
  {
    label: 'Mermaid',
    about: 'Both wings, for a README or a wiki',
    extension: 'mmd',
    write: byEngine('mermaid'),
  },
];

/** @param {Format} format */
export async function exportAs({ extension, write }) {
  // A DAG file may be JSON too, and its plan must not take its name.
  download(`${fileStem()}-plan.${extension}`, await write());
}
