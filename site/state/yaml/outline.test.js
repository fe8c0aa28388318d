import assert from 'node:assert/strict';
import test from 'node:test';
import { outline, pathOf } from './outline.js';

/** @param {string} text */
const leaves = (text) =>
  outline(text)
    .filter(({ kind }) => kind !== 'key')
    .map(({ kind, place, text }) => `${kind} ${pathOf(place).join('/')} ${text.trim()}`);

test('block, flow and JSON style give the same places', () => {
  const wanted = ['value v/-/name Map 1', 'value v/-/in/- a', 'value v/-/name B', 'value n 2'];
  assert.deepEqual(leaves('v:\n  - {name: Map 1, in: [a]} # x: y\n  - name: B\nn: 2'), wanted);
  assert.deepEqual(leaves("v:\n- name: 'Map 1'\n  in: [a]\n\n- name: B\nn: 2\n"), wanted);
  assert.deepEqual(leaves('{"v": [{"name":"Map 1","in":["a"]},\n{"name": "B"}],\n"n": 2\n}'), wanted);
});

test('half-typed text keeps its places', () => {
  assert.deepEqual(leaves('v:\n  - {name: A, par\n  - na\ne:\n  - to: B\n    mo'), [
    'value v/-/name A',
    'bare v/- par',
    'bare v/- na',
    'value e/-/to B',
    'bare e/- mo',
  ]);
});

test('a block scalar is one word, whatever it contains', () => {
  assert.deepEqual(leaves('r:\n  script: |\n    def f():\n\n      x: {\n  n: 1'), [
    'block r/script def f():\n\n      x: {',
    'value r/n 1',
  ]);
});

test('scanning terminates on stray punctuation and deep brackets', () => {
  assert.deepEqual(leaves(': :\n:'), []);
  assert.equal(outline(`${'['.repeat(100_000)}a`).length, 1);
});
