// The logical and the physical plan use the same layers, so they have the same order. The layers depend
// only on the DAG's shape, so changing a count or a name never reorders the drawing.

/**
 * A position in a layer. It holds a vertex, a panel (the area where an edge's label and connections are
 * drawn), or a lane (where an edge only passes through the layer).
 * @typedef {object} Slot
 * @property {'vertex' | 'panel' | 'lane'} kind
 * @property {number} index The vertex's or edge's index in the plan.
 * @property {number} layer
 * @property {number} order
 * @property {Slot[]} prev
 * @property {Slot[]} next
 */

/**
 * @typedef {object} Layers
 * @property {Slot[][]} layers
 * @property {Map<number, Slot[]>} routes The slots of each edge, from vertex to vertex.
 */

/** By indexes in the plan. @typedef {{vertices: number[], edges: {edge: number, from: number, to: number}[]}} Graph */

const SWEEPS = 12;

/**
 * Assigns layers with branches side by side: vertices in the even layers, and their out-edges' panels next.
 * @param {Graph} graph
 * @returns {Layers}
 */
export function layersOf(graph) {
  const ranks = ranksOf(graph);
  const { layers, routes } = createSlots(
    graph,
    Object.fromEntries(graph.vertices.map((v) => [v, 2 * ranks[v]])),
    Object.fromEntries(graph.edges.map((e) => [e.edge, 2 * ranks[e.from] + 1])),
  );
  return { layers: reduceCrossings(layers), routes };
}

/**
 * Assigns layers without panels, for edges that have no label.
 * @param {Graph} graph
 * @returns {Layers}
 */
export function vertexLayersOf(graph) {
  const { layers, routes } = createSlots(graph, ranksOf(graph), {});
  return { layers: reduceCrossings(layers), routes };
}

/**
 * Makes the slots, given the layer of each vertex and of each edge's panel.
 * @param {Graph} graph
 * @param {Record<number, number>} vertexLayers
 * @param {Record<number, number>} panelLayers
 * @returns {Layers}
 */
export function createSlots(graph, vertexLayers, panelLayers) {
  /** @type {Slot[][]} */
  const layers = Array.from({ length: Math.max(0, ...Object.values(vertexLayers)) + 1 }, () => []);
  /** @type {(kind: Slot['kind'], index: number, layer: number) => Slot} */
  const add = (kind, index, layer) => {
    const slot = { kind, index, layer, order: layers[layer].length, prev: [], next: [] };
    layers[layer].push(slot);
    return slot;
  };

  /** @type {Record<number, Slot>} */
  const vertices = {};
  /** @type {Layers['routes']} */
  const routes = new Map();
  for (const vertex of graph.vertices) {
    const end = add('vertex', vertex, vertexLayers[vertex]);
    vertices[vertex] = end;
    for (const { edge, from } of graph.edges.filter((e) => e.to === vertex)) {
      const route = [vertices[from]];
      for (let layer = route[0].layer + 1; layer < end.layer; layer++) {
        route.push(add(layer === panelLayers[edge] ? 'panel' : 'lane', edge, layer));
      }
      route.push(end);
      route.slice(1).forEach((slot, before) => {
        slot.prev.push(route[before]);
        route[before].next.push(slot);
      });
      routes.set(edge, route);
    }
  }
  return { layers, routes };
}

/**
 * Ranks vertices by the longest path, then moves each toward its consumers if that shortens the edges.
 * @param {Graph} graph
 */
function ranksOf({ vertices, edges }) {
  /** @type {Record<number, number>} */
  const rank = {};
  /** @param {number} v */
  const producers = (v) => edges.filter((e) => e.to === v).map((e) => rank[e.from]);
  for (const v of vertices) rank[v] = Math.max(-1, ...producers(v)) + 1;
  for (const v of [...vertices].reverse()) {
    const consumers = edges.filter((e) => e.from === v).map((e) => rank[e.to]);
    if (consumers.length > producers(v).length) rank[v] = Math.min(...consumers) - 1;
  }
  return rank;
}

/**
 * Sorts layers by barycentre, down and up, and keeps the order with the fewest crossings.
 * @param {Slot[][]} layers
 */
function reduceCrossings(layers) {
  let best = layers.map((layer) => [...layer]);
  let minCrossings = crossings(layers);
  for (let sweep = 0; sweep < SWEEPS && minCrossings > 0; sweep++) {
    const down = sweep % 2 === 0;
    for (const layer of down ? layers : [...layers].reverse())
      sortBy(layer, down ? 'prev' : 'next', sweep % 4 === 3);
    const now = crossings(layers);
    if (now < minCrossings) [best, minCrossings] = [layers.map((layer) => [...layer]), now];
  }
  best.forEach(renumber);
  return best;
}

/**
 * Slots with no neighbour on that side stay where they are.
 * @param {Slot[]} layer
 * @param {'prev' | 'next'} side
 * @param {boolean} swapTies Ties can keep a crossing in place, so some sweeps reverse them.
 */
function sortBy(layer, side, swapTies) {
  /** @param {Slot} slot */
  const centre = (slot) => slot[side].reduce((sum, s) => sum + s.order, 0) / slot[side].length;
  const moving = layer.filter((slot) => slot[side].length > 0);
  const places = moving.map((slot) => slot.order);
  if (swapTies && layer[0]?.kind !== 'panel') moving.reverse();
  moving.sort((a, b) => centre(a) - centre(b));
  for (const [i, slot] of moving.entries()) layer[places[i]] = slot;
  renumber(layer);
}

/** @param {Slot[]} layer */
function renumber(layer) {
  for (let order = 0; order < layer.length; order++) layer[order].order = order;
}

/** @param {Slot[][]} layers */
function crossings(layers) {
  let total = 0;
  for (const layer of layers) {
    const ends = layer.flatMap((slot) => slot.next.map((s) => s.order).sort((a, b) => a - b));
    // An insertion sort moves each end past exactly those that it crosses.
    for (let i = 1; i < ends.length; i++) {
      for (let j = i; j > 0 && ends[j - 1] > ends[j]; j--, total++)
        [ends[j - 1], ends[j]] = [ends[j], ends[j - 1]];
    }
  }
  return total;
}
