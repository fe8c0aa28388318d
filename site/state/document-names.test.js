import assert from 'node:assert/strict';
import test from 'node:test';
import { nameOfCopy, nameOfText } from './document-names.js';

test('a text is named after its title, its name or its first vertices', () => {
  for (const [text, name] of [
    ['vertices: [{name: A}]\nname: "Daily\\nsales"', 'Daily sales'],
    ['{"vertices": [{"name": "Map 1"}, {"name": "Reducer 2"}]}', 'Map 1, Reducer 2'],
    ['vertices: [{name: A}, {name: B}, {name: C}, {name: D}', 'A, B, C, …'],
    ['metadata: {name: p, annotations: {biplane/title: Why?}}', 'Why?'],
    ['metadata: {name: p}', 'p'],
    ['spec: {vertices: [{name: in}, {name: out}]}', 'in, out'],
    [`name: ${'😀'.repeat(61)}`, `${'😀'.repeat(60)}…`],
    ['name: "half \\ud83d"', 'half'],
    ['just words', 'Untitled'],
  ]) {
    assert.equal(nameOfText(text), name);
  }
});

test('a copy keeps the extension, and a copy of a copy is numbered', () => {
  assert.equal(nameOfCopy('my.dag.yaml', 1), 'my.dag (copy).yaml');
  assert.equal(nameOfCopy('my (copy).yaml', 2), 'my (copy 2).yaml');
  assert.equal(nameOfCopy('.dag', 1), '.dag (copy)');
});
