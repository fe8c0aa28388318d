import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Progress, standing } from './progress.js';

/** @param {Record<string, string>} [items] */
function browser(items = {}) {
  const state = { items, full: false, warnings: /** @type {string[]} */ ([]) };
  const storage = {
    getItem: (/** @type {string} */ key) => items[key] ?? null,
    setItem(/** @type {string} */ key, /** @type {string} */ value) {
      if (state.full) throw new Error('quota');
      items[key] = value;
    },
  };
  const openTab = () =>
    new Progress(
      () => storage,
      (warning) => state.warnings.push(warning),
    );
  return { state, openTab };
}

test('two tabs keep each other’s answers and seeds', () => {
  const { openTab } = browser();
  const [one, other] = [openTab(), openTab()];
  one.update('x', 0, () => ({ answers: { a: '1' } }));
  other.update('x', 7, () => ({ answers: { a: '2' } }));
  one.update('x', 0, () => ({ hints: 1 }));
  assert.deepEqual(openTab().get('x'), {
    version: 1,
    seed: 0,
    attempts: { 0: { answers: { a: '1' }, hints: 1 }, 7: { answers: { a: '2' }, hints: 0 } },
  });
});

test('a pass after the worked solution counts as seen, not solved', () => {
  const progress = browser().openTab();
  progress.update('x', 0, () => ({ hints: 3, pass: { answers: {}, hints: 3 } }));
  assert.equal(standing(progress.get('x')), 'seen');
  progress.update('x', 5, () => ({ hints: 2, pass: { answers: {}, hints: 2 } }));
  assert.equal(standing(progress.get('x')), 'solved');
});

for (const damaged of [
  '{"version":1,"att',
  'null',
  '{"version":2,"attempts":{}}',
  '{"version":1,"attempts":{"0":null}}',
  '{"version":1,"attempts":{"0":{"answers":{"a":4},"hints":0}}}',
]) {
  test(`the unreadable record ${damaged} is reported and kept`, () => {
    const { state, openTab } = browser({ 'biplane.progress.x': damaged });
    openTab().update('x', 0, () => ({ hints: 1 }));
    assert.match(state.warnings[0], /cannot be read/);
    assert.equal(state.items['biplane.damaged-progress.x'], damaged);
    assert.equal(openTab().attempt('x', 0).hints, 1);
  });
}

test('full storage keeps what it had, and the tab keeps the rest until there is room', () => {
  const { state, openTab } = browser();
  const progress = openTab();
  progress.update('x', 0, () => ({ hints: 1 }));
  state.full = true;
  progress.update('x', 0, () => ({ answers: { a: '4' } }));
  assert.match(state.warnings[0], /full/);
  assert.deepEqual(openTab().attempt('x', 0), { answers: {}, hints: 1 });
  state.full = false;
  progress.update('x', 0, () => ({ hints: 2 }));
  assert.deepEqual(openTab().attempt('x', 0), { answers: { a: '4' }, hints: 2 });
});
