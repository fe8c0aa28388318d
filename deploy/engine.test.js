// The local runtime enforces no memory limit, so these tests run the engine in Node, where they see its memory.

import '../build/wasm_exec.js';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Engine, LIMITS } from './engine.js';

const module = new WebAssembly.Module(readFileSync('../build/engine.wasm'));
const ask = (engine, op, input) => JSON.parse(engine.call(JSON.stringify({ op, input })));
const small = (engine) => ask(engine, 'plan', { text: 'vertices: [{name: A, parallelism: 1}]' });

const shuffle = (tasks) => ({
  text: `
vertices: [{name: A, parallelism: ${tasks - 1000}}, {name: B, parallelism: 1000}]
edges: [{from: A, to: B, movement: scatter-gather}]`,
});

const AT_LIMITS = [
  ['run', LIMITS.RunTasks, shuffle],
  ['route', LIMITS.Links, (sources) => ({ router: { type: 'BROADCAST' }, sources, destinations: 1 })],
  ['group', LIMITS.Splits, (n) => ({ desired: n, splits: Array(n).fill({ length: 1e9 }) })],
  [
    'run',
    LIMITS.Records,
    (records) => ({
      text: `
inputs: [{name: in, generate: {records: ${records}, keys: ${records}}}]
vertices: [{name: A, input: in}, {name: B, parallelism: 50, output: out}]
edges: [{from: A, to: B, movement: scatter-gather, key: [key]}]`,
    }),
  ],
  [
    'verify',
    LIMITS.FileBytes,
    (bytes) => ({
      text: `{inputs: [{name: in, files: [${'1,'.repeat(bytes / 2 - 60)}]}], vertices: [{name: A, input: in}]}`.padEnd(
        bytes,
      ),
    }),
  ],
];

test('work at each limit leaves room in 128 MB, and one more is refused', () => {
  const engine = new Engine(module);
  for (const [op, limit, input] of AT_LIMITS) {
    small(engine);
    const { memory } = engine;
    assert.equal(ask(engine, op, input(limit)).error, undefined);
    assert.equal(ask(engine, op, input(limit + (op === 'verify' ? 2 : 1))).error?.code, 'limit');
    assert.ok(memory.buffer.byteLength <= 96 << 20, `${op} took ${memory.buffer.byteLength} bytes`);
  }
});

test('an engine that has crashed or grown large is replaced', (t) => {
  t.mock.method(console, 'error', () => {});
  const engine = new Engine(module);
  const want = small(engine);
  const { memory } = engine;
  small(engine);
  assert.equal(engine.memory, memory, 'a sound one is kept');

  for (const crash of [() => undefined, () => assert.fail('a trap')]) {
    globalThis.biplaneCall = crash;
    assert.equal(small(engine).error.code, 'internal');
    assert.deepEqual(small(engine), want);
  }

  const grown = engine.memory;
  engine.call(' '.repeat(64 << 20));
  assert.ok(grown.buffer.byteLength > 64 << 20);
  assert.deepEqual(small(engine), want);
  assert.notEqual(engine.memory, grown);
});
