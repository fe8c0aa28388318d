import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compareBy } from '../diagram/compare.js';
import { comparedValues } from './compared-values.js';
import { fakePlan } from './figure/fake-plan.js';

test('vertices are matched by name, and a hidden count is not reported as a change', () => {
  const before = fakePlan({ Gone: 1, A: 4000, B: 2, Hidden: -1 }, [['A', 'B']]);
  const plan = fakePlan({ B: 2, A: 20, Hidden: 7, New: 1 }, [['A', 'B']]);
  const { changed, added, removed } = compareBy(comparedValues, before, plan);
  assert.deepEqual(
    plan.vertices.map((vertex) => changed.get(vertex)),
    [{}, { tasks: '4,000 → 20' }, {}, undefined],
  );
  assert.equal(changed.get(plan.edges[0])?.connections, '8,000 → 40');
  assert.deepEqual([added, removed], [[plan.vertices[3]], [before.vertices[0]]]);
});
