import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fakePlan, randomPlan } from './fake-plan.js';
import { pageFor, pagesOf } from './pages.js';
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
    const plan = fakePlan({ A, B }, [['A', 'B', connections]]);
    assert.equal(detailsOf(plan, pagesOf(plan)[0]).get(0), detail, `${A} × ${B}`);
    assert.deepEqual(wantedWindows(plan), detail === 'wires' || detail === 'matrix' ? [{ edge: 0 }] : []);
  }
});

test('the number of links fetched for a DAG full of matrices is bounded', () => {
  const names = Array.from({ length: 40 }, (_, i) => `V${i}`);
  const plan = fakePlan(
    Object.fromEntries(names.map((name) => [name, 64])),
    names.slice(1).map((to, i) => [names[i], to]),
  );
  assert.equal(wantedWindows(plan).length, 4);
});

test('a large DAG is split into small pages that account for every vertex and edge', () => {
  const plan = randomPlan(7, 2000);
  const pages = pagesOf(plan);
  assert.deepEqual(
    pages.flatMap((page) => page.vertices).sort((a, b) => a - b),
    [...plan.vertices.keys()],
  );
  assert.ok(pages.every((page) => page.vertices.length <= 48 && page.edges.length <= 128));
  const ends = pages
    .flatMap((page) => [2 * page.edges.length, ...page.offPage.values()])
    .reduce((a, b) => a + b);
  assert.equal(ends, 2 * plan.edges.length);
  assert.ok(pageFor(plan, { kind: 'vertex', vertex: plan.vertices[1999].name }).vertices.includes(1999));
});

test('links left over from an earlier plan are not drawn on a hidden edge', () => {
  const links = linksByEdge(fakePlan({ A: 3, B: 2 }, [['A', 'B', -1]]), [
    { window: { edge: 0 }, links: [[0, 0, 0, 0]] },
  ]);
  assert.equal(links.size, 0);
});
