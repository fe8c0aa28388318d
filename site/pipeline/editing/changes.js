// What each control asks of the engine's edit operation. Numaflow refuses a pipeline with a loose
// vertex, so a new one comes with its edges.

import { lastFirst, removal, setKey, withEdges } from '../../state/yaml/changes.js';
import { child, itemsOf, pathIn } from '../../state/yaml/entries.js';

/** @import { Pipeline } from '../../../build/engine.js' */
/** @import { Change } from '../../state/yaml/changes.js' */
/** @import { Entry } from '../../state/yaml/entries.js' */

/** The least that each kind of vertex needs. */
export const KINDS = {
  source: { source: { generator: {} } },
  map: { udf: { container: { image: 'example/map' } } },
  reduce: {
    udf: {
      container: { image: 'example/reduce' },
      groupBy: { window: { fixed: { length: '10s' } }, keyed: true, storage: { emptyDir: {} } },
    },
  },
  sink: { sink: { log: {} } },
};

/** @typedef {keyof typeof KINDS} VertexKind */
/** @typedef {{from: string, to: string}} Ends */

/**
 * The pipeline's spec, among those of a file's documents.
 * @param {Entry} root
 */
export const specOf = (root) =>
  root.children.find((entry) => entry.key === 'spec' && child(entry, 'vertices'));

/**
 * @param {Entry} spec
 * @param {VertexKind} kind
 */
export function freeName(spec, kind) {
  const taken = new Set(itemsOf(spec, 'vertices').map((item) => child(item, 'name')?.value));
  let name = String(kind);
  for (let n = 2; taken.has(name); n++) name = `${kind}-${n}`;
  return name;
}

/**
 * The edge that a new vertex goes on or beside: the selected one, or one of the selected vertex.
 * @param {Pipeline} plan
 * @param {VertexKind} kind
 * @param {{vertex?: {name: string}, edge?: Ends}} selected
 * @returns {Ends}
 */
export function siteOf({ edges, vertices }, kind, { vertex, edge }) {
  const onward = edges.filter(({ from, to }) => from !== to);
  const sources = new Set(vertices.filter((v) => v.kind === 'source').map(({ name }) => name));
  const into = onward.find(({ to }) => to === vertex?.name);
  const out = onward.find(({ from }) => from === vertex?.name);
  const near = kind === 'source' ? (into ?? out ?? onward.find((e) => sources.has(e.from))) : (out ?? into);
  return edge ?? near ?? onward[onward.length - 1];
}

/** @type {(spec: Entry, ends: Ends) => Change} */
export const joining = (spec, { from, to }) => ({ path: pathIn(spec, 'edges'), append: { from, to } });

/**
 * A source writes to the edge's reader, and a sink reads from its writer. A map or a reduce cuts it
 * in two, and the first half keeps its conditions.
 * @param {Entry} spec
 * @param {Entry} edge
 * @param {VertexKind} kind
 * @param {string} name
 * @returns {Change[]}
 */
export function adding(spec, edge, kind, name) {
  const [from, to] = ['from', 'to'].map((end) => child(edge, end)?.value ?? '');
  return [
    { path: pathIn(spec, 'vertices'), append: { name, ...KINDS[kind] } },
    ...(kind === 'map' || kind === 'reduce' ? setKey(edge, ['to'], name) : []),
    joining(spec, kind === 'sink' ? { from, to: name } : { from: name, to }),
  ];
}

/**
 * Removes an edge, or a vertex with its edges. One that lies on a plain chain leaves its neighbours joined.
 * @param {Entry} spec
 * @param {Entry} item
 * @returns {Change[]}
 */
export function cutting(spec, item) {
  const name = child(item, 'name')?.value ?? '';
  const [into, out] = [itemsOf(spec, 'edges', { to: name }), itemsOf(spec, 'edges', { from: name })];
  const [from, to] = [child(into[0], 'from')?.value ?? '', child(out[0], 'to')?.value ?? ''];
  const chained = into.length === 1 && out.length === 1 && from !== to;
  if (!child(item, 'name')) return [removal(item)];
  if (!chained || itemsOf(spec, 'edges', { from, to }).length > 0)
    return lastFirst(spec, new Set(withEdges(spec, item))).map(removal);
  return [...setKey(into[0], ['to'], to), removal(out[0]), removal(item)];
}
