import assert from 'node:assert/strict';
import test from 'node:test';
import { skyline, ticks } from './scale.js';

test('ticks are round, whole and inside the run', () => {
  assert.deepEqual(ticks(0), [0]);
  assert.deepEqual(ticks(3), [0, 1, 2, 3]);
  assert.deepEqual(ticks(2300), [0, 500, 1000, 1500, 2000]);
  assert.deepEqual(ticks(35_000), [0, 10_000, 20_000, 30_000]);
});

test('a skyline steps from count to count', () => {
  assert.equal(skyline([4, 1], 4), 'polygon(0% 100%,0% 0%,50% 0%,50% 75%,100% 75%,100% 100%)');
});
