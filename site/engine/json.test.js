import assert from 'node:assert/strict';
import test from 'node:test';
import { parse, stringify } from './json.js';

test('integers past 2^53 become bigints, and nothing else does', () => {
  const json =
    '[9007199254740991,9007199254740993,-9007199254740993,0.12345678901234567,1e21,"\\"12345678901234567890",null]';
  assert.deepEqual(parse(json), [
    9007199254740991,
    9007199254740993n,
    -9007199254740993n,
    0.12345678901234566,
    1e21,
    '"12345678901234567890',
    null,
  ]);
});

test('a value survives a round trip', () => {
  const value = { n: 4611686014132420609n, nested: [{ n: -(2n ** 70n) }], text: '{"\\ud800":"1"}' };
  assert.match(stringify(value), /^\{"n":4611686014132420609,/);
  assert.deepEqual(parse(stringify(value)), value);
});
