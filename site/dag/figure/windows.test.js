import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pageFor, pagesOf } from './pages.js';
import { randomSketch, sketch } from './sketch.js';
import { detailsOf, linksByEdge, wantedWindows } from './windows.js';

test('an edge picks its level of detail from its tasks and connections', () => {
  /** @type {[number, number, number, string][]} */
  const cases = [
    [12, 4, 48, 'wires'],
    [3, 0, 0, 'wires'],
    [7, 7, 49, 'matrix'],
    [13, 13, 13, 'matrix'],
    [64, 64, 4096, 'matrix'],
    [65, 1, 65, 'bands'],
    [2, 2, 2_000_000, 'bands'],
    [3, -1, -1, 'unknown'],
    [3, 2, -1, 'unknown'],
  ];
  for (const [A, B, connections, detail] of cases) {
    const plan = sketch({ A, B }, [['A', 'B', connections]]);
    assert.equal(detailsOf(plan, pagesOf(plan)[0]).get(0), detail, `${A} × ${B}`);
    assert.deepEqual(wantedWindows(plan), detail === 'wires' || detail === 'matrix' ? [{ edge: 0 }] : []);
  }
});

test('the links wanted of a DAG full of matrices are bounded', () => {
  const names = Array.from({ length: 40 }, (_, i) => `V${i}`);
  const plan = sketch(
    Object.fromEntries(names.map((name) => [name, 64])),
    names.slice(1).map((to, i) => [names[i], to]),
  );
  assert.equal(wantedWindows(plan).length, 4);
});

test('a large DAG is cut into small sheets that account for every vertex and edge', () => {
  const plan = randomSketch(7, 2000);
  const pages = pagesOf(plan);
  assert.deepEqual(
    pages.flatMap((s) => s.vertices).sort((a, b) => a - b),
    [...plan.vertices.keys()],
  );
  assert.ok(pages.every((s) => s.vertices.length <= 48 && s.edges.length <= 128));
  const ends = pages.flatMap((s) => [2 * s.edges.length, ...s.elsewhere.values()]).reduce((a, b) => a + b);
  assert.equal(ends, 2 * plan.edges.length);
  assert.ok(pageFor(plan, { kind: 'vertex', vertex: plan.vertices[1999].name }).vertices.includes(1999));
});

test('links left over from an earlier plan are not drawn on a hidden edge', () => {
  const links = linksByEdge(sketch({ A: 3, B: 2 }, [['A', 'B', -1]]), [
    { window: { edge: 0 }, links: [[0, 0, 0, 0]] },
  ]);
  assert.equal(links.size, 0);
});
