import assert from 'node:assert/strict';
import { test } from 'node:test';
import { layOutOverview, overviewLayers } from './layout.js';

/** A seeded random graph, with cycles and self-loops. */
function randomGraph(seed, size) {
  let state = seed;
  const below = (n) => {
    state = (state * 48271) % 2147483647;
    return state % n;
  };
  const vertices = Array.from({ length: size }, (_, i) => i);
  const edges = Array.from({ length: below(2 * size) }, (_, edge) => ({
    edge,
    from: below(size),
    to: below(size),
  }));
  return { vertices, edges, widths: vertices.map(() => 50 + below(120)) };
}

const contains = (box, { x, y }, margin) =>
  x > box.x - margin &&
  x < box.x + box.width + margin &&
  y > box.y - margin &&
  y < box.y + box.height + margin;

for (const down of [true, false]) {
  test(`flowing ${down ? 'down' : 'right'}, boxes are apart, and edges join their ends around other boxes`, () => {
    for (let seed = 1; seed <= 60; seed++) {
      const graph = randomGraph(seed, 1 + (seed % 30));
      const layout = layOutOverview(graph, overviewLayers(graph), graph.widths, { down, height: 500 });
      const boxes = new Map(layout.vertices.map(({ index, box }) => [index, box]));
      for (const [index, a] of boxes) {
        assert.ok(a.x >= 0 && a.y >= 0 && a.x + a.width <= layout.width && a.y + a.height <= layout.height);
        for (const [other, b] of boxes) {
          const apart =
            a.x + a.width < b.x || b.x + b.width < a.x || a.y + a.height < b.y || b.y + b.height < a.y;
          assert.ok(other === index || apart, `seed ${seed}`);
        }
      }
      assert.equal(layout.edges.length, graph.edges.filter(({ from, to }) => from !== to).length);
      for (const { index, points } of layout.edges) {
        const path = points.map((point) => layout.axes.xy(...point));
        assert.ok(contains(boxes.get(graph.edges[index].from), path[0], 1), `seed ${seed}`);
        assert.ok(contains(boxes.get(graph.edges[index].to), path.at(-1), 1), `seed ${seed}`);
        for (const box of boxes.values())
          assert.ok(!path.some((point) => contains(box, point, -1)), `seed ${seed}`);
      }
    }
  });
}
