import assert from 'node:assert/strict';
import test from 'node:test';
import { keyOf, load, save } from './storage.js';

/** @param {Record<string, string>} items */
const storeOf = (items, room = Number.POSITIVE_INFINITY) => ({
  getItem: (/** @type {string} */ key) => items[key] ?? null,
  setItem(/** @type {string} */ key, /** @type {string} */ value) {
    if (Object.keys({ ...items, [key]: value }).length > room) throw new Error('full');
    items[key] = value;
  },
});

test('an empty text is a saved text', () => {
  const store = storeOf({});
  assert.deepEqual(load(store, 'draft'), {});
  save(store, 'draft', '');
  assert.deepEqual(load(store, 'draft'), { text: '' });
});

test('each unreadable value is backed up before it is replaced', () => {
  const values = ['{"version":1,"te', 'null', '{"version":1,"text":7}'];
  /** @type {Record<string, string>} */
  const items = {};
  for (const unreadable of values) {
    items[keyOf('draft')] = unreadable;
    assert.deepEqual(load(storeOf(items), 'draft'), { unreadable });
    save(storeOf(items), 'draft', 'new');
  }
  assert.deepEqual(Object.values(items), ['{"version":1,"text":"new"}', ...values]);
});

test('a newer release’s value is never replaced', () => {
  const newer = '{"version":2,"lines":["newer"]}';
  const items = { [keyOf('draft')]: newer };
  assert.deepEqual(load(storeOf(items), 'draft'), { unreadable: newer });
  assert.equal(save(storeOf(items), 'draft', 'new'), false);
  assert.deepEqual(Object.values(items), [newer]);
});

test('an unreadable value is not replaced if there is no room to back it up', () => {
  const items = { [keyOf('draft')]: 'damaged' };
  assert.throws(() => save(storeOf(items, 1), 'draft', 'new'), /full/);
  assert.deepEqual(Object.values(items), ['damaged']);
});
