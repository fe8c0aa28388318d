// The narrowest layout of the logical and the physical plan, with one vertex or edge label per row.
// An edge to the next vertex runs straight down. Any other edge detours along a track on the left.

/** @import { Graph, Link } from './graph.js' */
/** @import { Measures, Placement } from './layout.js' */

const ROW_GAP = 6;
const ARROW = 12;
const TRACK = 8;
const BEND = 5;
/** How far in from a vertex's left side a straight edge runs, and the labels start. */
const SPINE = 8;
const INDENT = 16;

/**
 * Gives each detouring edge the innermost free track, short edges first.
 * @param {Link[]} edges
 * @param {(vertex: number) => number} rank
 */
function assignTracks(edges, rank) {
  const spans = edges
    .map(({ edge, from, to }) => {
      const ends = [rank(from), rank(to)];
      return { edge, low: Math.min(...ends), high: Math.max(...ends), track: 0 };
    })
    .sort((a, b) => a.high - a.low - (b.high - b.low));
  spans.forEach((span, i) => {
    const met = spans.slice(0, i).filter(({ low, high }) => low <= span.high && span.low <= high);
    while (met.some(({ track }) => track === span.track)) span.track++;
  });
  return new Map(spans.map(({ edge, track }) => [edge, track]));
}

/**
 * @param {Graph} graph
 * @param {Measures[]} measures Those of the logical plan, then of the physical plan.
 * @param {{start: number, between: number}} room Above the first row, and between the two plans.
 */
export function placeRows({ vertices, edges }, measures, room) {
  /** @param {number} vertex */
  const rank = (vertex) => vertices.indexOf(vertex);
  const detours = edges.filter(({ from, to }) => rank(to) !== rank(from) + 1);
  const tracks = assignTracks(detours, rank);
  const margin = tracks.size > 0 ? ARROW + TRACK * Math.max(...tracks.values()) + BEND : 0;
  const straight = new Set(edges.filter(({ edge }) => !tracks.has(edge)).map(({ from }) => rank(from)));
  /**
   * The rank of the vertex under which an edge has its label: its upper end, unless a straight edge
   * leaves that one and there is a free gap over the lower end.
   * @param {Link} link
   */
  function labelRank({ from, to }) {
    const [upper, lower] = [rank(from), rank(to)].sort((a, b) => a - b);
    return lower > upper && straight.has(upper) && !straight.has(lower - 1) ? lower - 1 : upper;
  }

  let height = room.start;
  /** @type {Record<'vertex' | 'edge', Record<number, number>>} The middle of each row. */
  const middles = { vertex: {}, edge: {} };
  /** @type {(heights: number[]) => number} */
  const addRow = (heights) => {
    const tallest = Math.max(...heights);
    height += tallest + ROW_GAP;
    return height - ROW_GAP - tallest / 2;
  };
  for (const vertex of vertices) {
    const shapes = measures.map((measure) => measure.vertex(vertex));
    middles.vertex[vertex] = addRow(shapes.map((shape) => shape.above + shape.height + shape.below));
    const below = edges.filter((link) => labelRank(link) === rank(vertex));
    if (below.length > 0 && !straight.has(rank(vertex))) height += ROW_GAP;
    // The straight edge's label comes last, next to its arrow.
    below.sort((a, b) => Number(tracks.has(b.edge)) - Number(tracks.has(a.edge)));
    for (const { edge } of below) middles.edge[edge] = addRow(measures.map((m) => m.edge(edge).height));
    height += ARROW - ROW_GAP / 2;
  }

  let from = 1;
  const placements = measures.map((measure) => {
    const left = from + margin;
    /** @type {Placement} */
    const placement = { from, boxes: new Map(), edges: new Map() };
    const width = Math.max(...vertices.map((vertex) => measure.vertex(vertex).width));
    /** @param {number} vertex */
    const boxOf = (vertex) => {
      const { height, above, below } = measure.vertex(vertex);
      return { x: left, y: middles.vertex[vertex] + (above - below - height) / 2, width, height };
    };
    for (const vertex of vertices) placement.boxes.set(vertex, boxOf(vertex));

    // The ports on a vertex's side are ordered so that their edges do not cross.
    const ends = detours.flatMap((link) => {
      const depth = 1 + (tracks.get(link.edge) ?? 0);
      const isLoop = link.from === link.to;
      const order = isLoop || rank(link.from) < rank(link.to) ? 1 : -1;
      return [
        { link, vertex: link.from, leaving: true, order: order / depth },
        { link, vertex: link.to, leaving: false, order: (isLoop ? 0.9 : -order) / depth },
      ];
    });
    /** @type {(link: Link, leaving: boolean) => number} */
    const portOf = (link, leaving) => {
      const vertex = leaving ? link.from : link.to;
      const all = ends.filter((end) => end.vertex === vertex).sort((a, b) => a.order - b.order);
      const { y, height } = boxOf(vertex);
      const place = all.findIndex((end) => end.link === link && end.leaving === leaving);
      return y + (height * (place + 1)) / (all.length + 1);
    };

    for (const link of edges) {
      const { width, height } = measure.edge(link.edge);
      const middle = middles.edge[link.edge];
      const label = { x: left + INDENT, y: middle - height / 2, width, height };
      const track = tracks.get(link.edge);
      if (track === undefined) {
        const [x, writer, { y }] = [left + SPINE, boxOf(link.from), boxOf(link.to)];
        const port = { x, y: writer.y + writer.height };
        const tip = { x, y, angle: 90 };
        placement.edges.set(link.edge, { d: `M${x} ${port.y}V${y}`, port, tip, label, leaderX: x });
        continue;
      }
      const [x, y0, y1] = [left - ARROW - BEND - TRACK * track, portOf(link, true), portOf(link, false)];
      const bend = Math.sign(y1 - y0) * Math.min(BEND, Math.abs(y1 - y0) / 2);
      const d = `M${left} ${y0}H${x + BEND}Q${x} ${y0} ${x} ${y0 + bend}V${y1 - bend}Q${x} ${y1} ${x + BEND} ${y1}H${left}`;
      // A self-loop does not reach its label's row, so a short extra line leads there.
      const spur = link.from === link.to ? `M${x} ${y0 - Math.abs(bend)}V${middle}` : '';
      const [port, tip] = [y0, y1].map((y) => ({ x: left, y, angle: 0 }));
      placement.edges.set(link.edge, { d: d + spur, port, tip, label, leaderX: x });
    }
    from =
      left + Math.max(width, ...edges.map(({ edge }) => INDENT + measure.edge(edge).width)) + room.between;
    return placement;
  });
  return { placements, width: from - room.between + 2, height };
}
