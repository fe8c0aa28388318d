// The changes that each control sends to the engine's edit operation. Numaflow rejects a pipeline with an
// unconnected vertex, so a new vertex is added with its edges.

import { lastFirst, removal, setKey, withEdges } from '../../state/yaml/changes.js';
import { child, itemsOf, pathIn } from '../../state/yaml/entries.js';

/** @import { Pipeline } from '../../../build/engine.js' */
/** @import { Change } from '../../state/yaml/changes.js' */
/** @import { Entry } from '../../state/yaml/entries.js' */

/** The minimal spec of each kind of vertex. */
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
 * Finds the pipeline's spec in a file that may have several YAML documents.
 * @param {Entry} root
 */
export const specOf = (root) =>
  root.children.find((entry) => entry.key === 'spec' && child(entry, 'vertices'));

/** @type {(spec: Entry, kind: VertexKind) => string} */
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
export function insertionEdge({ edges, vertices }, kind, { vertex, edge }) {
  const onward = edges.filter(({ from, to }) => from !== to);
  const sources = new Set(vertices.filter((v) => v.kind === 'source').map(({ name }) => name));
  const into = onward.find(({ to }) => to === vertex?.name);
  const out = onward.find(({ from }) => from === vertex?.name);
  const near = kind === 'source' ? (into ?? out ?? onward.find((e) => sources.has(e.from))) : (out ?? into);
  return edge ?? near ?? onward[onward.length - 1];
}

/** @type {(spec: Entry, ends: Ends) => Change} */
export const edgeAddition = (spec, { from, to }) => ({ path: pathIn(spec, 'edges'), append: { from, to } });

/**
 * A new source writes to the edge's destination, and a new sink reads from its origin. A map or a reduce
 * splits the edge in two, and the first half keeps the conditions.
 * @type {(spec: Entry, edge: Entry, kind: VertexKind, name: string) => Change[]}
 */
export function vertexAddition(spec, edge, kind, name) {
  const [from, to] = ['from', 'to'].map((end) => child(edge, end)?.value ?? '');
  return [
    { path: pathIn(spec, 'vertices'), append: { name, ...KINDS[kind] } },
    ...(kind === 'map' || kind === 'reduce' ? setKey(edge, ['to'], name) : []),
    edgeAddition(spec, kind === 'sink' ? { from, to: name } : { from: name, to }),
  ];
}

/**
 * Writes a whole pipeline into an empty file: a source and a sink, and a map or a reduce between them.
 * @type {(kind: VertexKind) => Change[]}
 */
export function firstPipeline(kind) {
  const names = [...new Set(/** @type {VertexKind[]} */ (['source', kind, 'sink']))];
  return [
    { path: '/apiVersion', value: 'numaflow.numaproj.io/v1alpha1' },
    { path: '/kind', value: 'Pipeline' },
    { path: '/metadata/name', value: 'pipeline' },
    ...names.map((name) => ({ path: '/spec/vertices', append: { name, ...KINDS[name] } })),
    ...names.slice(1).map((to, i) => ({ path: '/spec/edges', append: { from: names[i], to } })),
  ];
}

/**
 * Removes an edge, or a vertex with its edges. The neighbours of a vertex in a simple chain are reconnected.
 * @type {(spec: Entry, item: Entry) => Change[]}
 */
export function partRemoval(spec, item) {
  const name = child(item, 'name')?.value ?? '';
  const [into, out] = [itemsOf(spec, 'edges', { to: name }), itemsOf(spec, 'edges', { from: name })];
  const [from, to] = [child(into[0], 'from')?.value ?? '', child(out[0], 'to')?.value ?? ''];
  const chained = into.length === 1 && out.length === 1 && from !== to;
  if (!child(item, 'name')) return [removal(item)];
  if (!chained || itemsOf(spec, 'edges', { from, to }).length > 0)
    return lastFirst(spec, new Set(withEdges(spec, item))).map(removal);
  return [...setKey(into[0], ['to'], to), removal(out[0]), removal(item)];
}
