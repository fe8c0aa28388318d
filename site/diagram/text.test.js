import assert from 'node:assert/strict';
import { test } from 'node:test';
import { count } from '../ui/format.js';
import { wrap, wrapWords } from './text.js';

test('a name with no other break wraps before a capital', () => {
  assert.deepEqual(wrap('ShuffleVertexManager', 14), ['ShuffleVertex', 'Manager']);
});

test('a name wraps at punctuation, and a very long one keeps its end', () => {
  assert.deepEqual(wrap('store_sales_by_day', 12), ['store_sales_', 'by_day']);
  assert.deepEqual(wrap(`${'x'.repeat(99)}42`, 5), ['xxxxx', 'xxxxx', '…xx42']);
});

test('wide characters take two columns, and a joined emoji stays whole', () => {
  assert.deepEqual(wrap('注文データ', 6), ['注文デ', 'ータ']);
  assert.deepEqual(wrap('👩‍🔬👩‍🔬', 2), ['👩‍🔬', '👩‍🔬']);
});

test('a summary breaks before its equals sign, and never within a number', () => {
  const summary = '10,000 × 10,000 = 100,000,000 connections';
  assert.deepEqual(wrapWords(summary, 120), ['10,000 × 10,000', '= 100,000,000', 'connections']);
  assert.ok(wrapWords(summary, 10).includes('= 100,000,000'));
});

test('counts are exact past 2^53, and unknown ones are a question mark', () => {
  assert.equal(count(4611686014132420609n), '4,611,686,014,132,420,609');
  assert.equal(count(-1), '?');
});
