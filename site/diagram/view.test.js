import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fit, hiddenSides, reveal, shrinkAround } from './view.js';

const drawing = { width: 400, height: 200 };

test('a drawing is centred and enlarged up to a limit, and never shrunk', () => {
  assert.deepEqual(fit(drawing, { width: 1000, height: 700 }, 1.5), { x: 200, y: 200, k: 1.5 });
  assert.deepEqual(fit(drawing, { width: 1000, height: 250 }, 1.5), { x: 250, y: 0, k: 1.25 });
  assert.deepEqual(fit(drawing, { width: 300, height: 300 }, 1.5), { x: 0, y: 50, k: 1 });
});

test('a drawing that a pane cuts off shrinks around the pointer, and any other is left alone', () => {
  const [view, pointer] = [
    { x: 200, y: 200, k: 1.5 },
    { x: 260, y: 230 },
  ];
  assert.equal(shrinkAround(view, pointer, drawing, { width: 800, height: 700 }), view);
  const port = { width: 710, height: 700 };
  const shrunk = shrinkAround(view, pointer, drawing, port);
  assert.deepEqual(shrunk, { x: 210, y: 205, k: 1.25 });
  assert.deepEqual(hiddenSides(shrunk, drawing, port), []);
});

test('revealing pans only as far as it must, and shows the start of a part that is too large', () => {
  const [view, port] = [
    { x: 0, y: 0, k: 1 },
    { width: 300, height: 100 },
  ];
  assert.deepEqual(reveal(view, { x: 10, y: 10, width: 50, height: 20 }, port), view);
  assert.deepEqual(reveal(view, { x: 350, y: 40, width: 50, height: 150 }, port), { x: -124, y: -40, k: 1 });
});
