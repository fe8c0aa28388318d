import assert from 'node:assert/strict';
import test from 'node:test';
import { applyEdits, difference, locator } from './positions.js';

/** @type {(line: number, from: number, to: number) => import('./positions.js').TextRange} */
const range = (line, from, to) => ({ start: { line, column: from }, end: { line, column: to } });

test('columns count code points', () => {
  const text = 'a: 1\n😀😀: 日本\n';
  const { from, to } = locator(text)(range(2, 5, 7));
  assert.equal(text.slice(from, to), '日本');
});

test('a position past the end of a line or of the text is clamped', () => {
  for (const text of ['ab\ncd', '😀\ncd']) {
    assert.deepEqual(locator(text)(range(1, 1, 99)), { from: 0, to: 2 });
    assert.deepEqual(locator(text)(range(9, 1, 2)), { from: 5, to: 5 });
  }
});

test('edits refer to the text as it was, in any order', () => {
  const edits = [
    { range: range(2, 1, 1), text: '# ' },
    { range: range(1, 4, 5), text: '100' },
  ];
  assert.equal(applyEdits('😀: 1\nb: 2', edits), '😀: 100\n# b: 2');
});

test('a difference excludes the common prefix and suffix', () => {
  assert.deepEqual(difference('n: 9 # tasks', 'n: 10 # tasks'), { from: 3, to: 4, insert: '10' });
  assert.deepEqual(difference('aa', 'aaa'), { from: 2, to: 2, insert: 'a' });
  assert.deepEqual(difference('abc', ''), { from: 0, to: 3, insert: '' });
});
