import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import test from 'node:test';
import { weigh } from './budgets.js';

/** @param {Record<string, Uint8Array>} files */
const over = (files) =>
  weigh(Object.entries(files).map(([path, contents]) => ({ path, contents }))).map((b) => b.over);

test('budgets count gzipped bytes, and all scripts together', () => {
  const script = randomBytes(160_000);
  assert.deepEqual(over({ 'a.wasm': new Uint8Array(3_000_000), 'a.js': script }), [false, false]);
  assert.deepEqual(over({ 'a.wasm': randomBytes(2_500_001), 'a.js': script, 'b.js': script }), [true, true]);
});
