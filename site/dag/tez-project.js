// Exports a DAG as a Java project.

import { call } from '../engine/engine.js';
import { source } from '../state/documents.js';

/** @import { Format } from '../state/kind.js' */

async function tezProject() {
  const [{ files = [], omitted = [] }, { zip }] = await Promise.all([
    call('export', { ...source.peek(), to: 'tez' }),
    import('../share/zip.js'),
  ]);
  return { content: zip(files), omitted: omitted.map(({ message }) => message) };
}

/** @type {Format[]} */
export const exportFormats = [
  {
    label: 'Tez project',
    about: 'Java that runs this DAG on Apache Tez',
    ending: 'tez.zip',
    write: tezProject,
  },
];
