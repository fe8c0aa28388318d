import assert from 'node:assert/strict';
import { test } from 'node:test';
import { countAxis } from './scale.js';

test('near counts get whole, round ticks from zero', () => {
  assert.deepEqual(countAxis(4, 161).ticks, [0, 50, 100, 150, 200]);
  assert.deepEqual(countAxis(2, 3).ticks, [0, 1, 2, 3]);
  assert.deepEqual(countAxis(0, 0).ticks, [0, 1]);
  assert.equal(countAxis(4, 161).share(50), 0.25);
});

test('counts that are far apart get a logarithmic axis, unless one is zero', () => {
  const { ticks, share } = countAxis(1, 10_000);
  assert.deepEqual(ticks, [1, 10, 100, 1000, 10_000]);
  assert.equal(share(100), 0.5);
  assert.equal(countAxis(0, 10_000).logarithmic, false);
});
