import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readEntries, readList, writeEntry, writeList } from './answer.js';

const parts = [{ id: 'a' }, { id: 'b' }];

test('an answer that was saved for another kind, or is damaged, reads as blank', () => {
  for (const saved of ['', '4', 'null', '"a"', '{"a":', '{"a": 1}', '[{"id": "a"}]']) {
    assert.deepEqual(readList(saved, parts), [], saved);
    assert.deepEqual(readEntries(saved, parts), new Map(), saved);
  }
});

test('parts that the question no longer has are dropped, and the rest keep their order', () => {
  assert.equal(writeList(readList('["b", "gone", "a", "b"]', parts)), '["b","a"]');
  assert.equal(writeEntry(readEntries('{"gone": "1", "a": "2"}', parts), 'b', '3'), '{"a":"2","b":"3"}');
});

test('removing the last part leaves a blank answer', () => {
  assert.equal(writeEntry(new Map([['a', '2']]), 'a', ''), '');
  assert.equal(writeList([]), '');
});
