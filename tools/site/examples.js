// Plans examples/ at build time, for the opening screen and the gallery.

import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { wantedWindows } from '../../site/dag/figure/windows.js';
import { call } from './engine.js';
import { MAX_UNITS, thumbnail } from './thumbnail.js';
import { byTopic } from './topics.js';

/** @import { Sketch } from './thumbnail.js' */

/** @type {(vertices: {name: string}[], edge: {from: string, to: string}) => {from: number, to: number}} */
function endsOf(vertices, { from, to }) {
  const names = vertices.map(({ name }) => name);
  return { from: names.indexOf(from), to: names.indexOf(to) };
}

/** @type {(text: string) => {title?: string, sketch: Sketch}} */
function sketchDag(text) {
  const plan = call('plan', { text });
  const counts = plan.vertices.map(({ parallelism }) => parallelism);
  const edges = plan.edges.map((planned, edge) => {
    const { from, to } = endsOf(plan.vertices, planned);
    const hasWires = planned.connections >= 0 && Math.max(counts[from], counts[to]) <= MAX_UNITS;
    const links = hasWires ? call('links', { text, windows: [{ edge }] }).links[0] : undefined;
    return { from, to, wires: links?.map(([source, , destination]) => [source, destination]) };
  });
  return { title: plan.name, sketch: { counts, edges } };
}

/** A pipeline's name must be a DNS label, so its title is in an annotation. @type {typeof sketchDag} */
function sketchPipeline(text) {
  const { title, vertices, edges } = call('pipeline', { text });
  const counts = vertices.map(({ buffers }) => buffers.length);
  return { title, sketch: { counts, edges: edges.map((edge) => endsOf(vertices, edge)) } };
}

/** @param {string} name */
function readExample(name) {
  const text = readFileSync(`examples/${name}.yaml`, 'utf8');
  const { title = name, sketch } = (
    call('detect', { text }).kind === 'pipeline' ? sketchPipeline : sketchDag
  )(text);
  return { name, title, text, thumbnail: thumbnail(sketch) };
}

/** @returns {{opening: import('../../site/engine/opening.js').Opening, gallery: typeof GALLERY}} */
export function buildExamples() {
  const files = readdirSync('examples').filter((file) => file.endsWith('.yaml'));
  const topics = byTopic(files.map((file) => basename(file, '.yaml'))).map(({ title, names }) => ({
    title,
    examples: names.map(readExample),
  }));
  const examples = topics.flatMap((topic) => topic.examples).map(({ thumbnail, ...example }) => example);
  const { text } = examples[0];
  const plan = call('plan', { text });
  const windows = wantedWindows(plan, null);
  const { links } = call('links', { text, windows });
  return {
    opening: { examples, plan, links: windows.map((window, i) => ({ window, links: links[i] })) },
    gallery: topics.map(({ title, examples }) => ({
      title,
      examples: examples.map(({ text, ...rest }) => rest),
    })),
  };
}
