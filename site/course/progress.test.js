import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Progress, pageStatus } from './progress.js';

function browser(items = {}) {
  const state = { items, full: false, warnings: [] };
  const methods = {
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, value) {
      if (state.full) throw new Error('quota');
      items[key] = value;
    },
  };
  // As with localStorage, Object.keys lists the items.
  const storage = new Proxy(items, { get: (_, name) => methods[name] });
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
  assert.equal(pageStatus(progress.get('x')), 'seen');
  progress.update('x', 5, () => ({ hints: 2, pass: { answers: {}, hints: 2 } }));
  assert.equal(pageStatus(progress.get('x')), 'solved');
});

const version1 = readFileSync(new URL('../test/samples/progress-v1.txt', import.meta.url), 'utf8');

test('a version 1 record keeps its answers, hints and pass', () => {
  const { state, openTab } = browser({ 'biplane.progress.x': version1 });
  assert.equal(pageStatus(openTab().get('x')), 'solved');
  assert.deepEqual(openTab().attempt('x', 0), { answers: { connections: '5' }, hints: 2 });
  assert.deepEqual(state.warnings, []);
});

test('a newer release’s record is reported and never replaced, and the tab keeps new work', () => {
  const items = { 'biplane.progress.x': version1.replace('"version":1', '"version":2') };
  const { state, openTab } = browser({ ...items });
  const progress = openTab();
  progress.update('x', 0, () => ({ hints: 1 }));
  assert.match(state.warnings[0], /newer Biplane/);
  assert.equal(progress.attempt('x', 0).hints, 1);
  assert.deepEqual(state.items, items);
});

for (const damaged of [
  '{"version":1,"att',
  'null',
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

test('a merge keeps the better pass and every opened hint, whichever side has them', () => {
  const solved = { answers: { a: '4' }, hints: 1, pass: { answers: { a: '4' }, hints: 1 } };
  const seen = { answers: { a: '2 x 2' }, hints: 3, pass: { answers: { a: '2 x 2' }, hints: 3 } };
  const started = { answers: { a: '5' }, hints: 2 };
  for (const [better, worse] of [
    [solved, seen],
    [solved, started],
    [seen, started],
  ]) {
    for (const [mine, theirs] of [
      [better, worse],
      [worse, better],
    ]) {
      const progress = browser().openTab();
      progress.update('x', 0, () => mine);
      progress.merge({ x: { attempts: { 0: theirs, 9: started } } });
      assert.deepEqual(progress.get('x').attempts, {
        0: { ...better, hints: Math.max(better.hints, worse.hints) },
        9: started,
      });
    }
  }
});

test('work that did not fit in storage is exported, and does not overwrite another tab’s pass', () => {
  const { state, openTab } = browser();
  const progress = openTab();
  state.full = true;
  progress.update('x', 0, () => ({ hints: 1 }));
  assert.equal(JSON.parse(progress.export('')).pages.x.attempts[0].hints, 1);
  state.full = false;
  openTab().update('x', 7, () => ({ pass: { answers: {}, hints: 0 } }));
  progress.update('x', 0, () => ({ hints: 2 }));
  assert.equal(pageStatus(openTab().get('x')), 'solved');
});

test('a reset erases only progress, and backs up each unreadable record', () => {
  const kept = { draft: 'mine', 'biplane.damaged-progress.y': 'older' };
  const { state, openTab } = browser({ ...kept, 'biplane.progress.y': '{' });
  openTab().markRead('x');
  assert.equal(openTab().reset(), true);
  assert.deepEqual(state.items, { ...kept, 'biplane.damaged-progress.y+': '{' });
});
