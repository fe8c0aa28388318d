import assert from 'node:assert/strict';
import test from 'node:test';
import { widthOf } from '../../../diagram/text.js';
import { pageFor } from './graph.js';
import { layOut } from './layout.js';
import { nameLines } from './shapes.js';

const lay = (plan, options) => layOut(plan, pageFor(plan, null).graph, options);

/** @import { Box } from '../../../diagram/layout/axes.js' */

/**
 * A plan with only what the layout reads.
 * @param {string} edges "a>b b>c". A vertex called in… is a source, and out… a sink.
 * @param {number} partitions
 * @returns {any}
 */
function planOf(edges, partitions) {
  const pairs = edges.split(' ').map((edge) => edge.split('>'));
  const vertices = [...new Set(pairs.flat())].map((name) => {
    const kind = name.startsWith('in') ? 'source' : name.startsWith('out') ? 'sink' : 'map';
    const length = kind === 'source' ? 0 : partitions;
    const buffers = Array.from({ length }, (_, i) => ({ name: `default-p-${name}-${i}` }));
    const bucket = kind === 'map' ? undefined : { name: `default-p-${name}_END` };
    return { name, kind, partitions: length || 1, replicas: 1, buffers, bucket };
  });
  const planned = pairs.map(([from, to]) => ({
    from,
    to,
    partitioning: 'id',
    bucket: { name: `default-p-${from}-${to}` },
  }));
  return { name: 'p', namespace: 'default', vertices, edges: planned };
}

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

const SHAPES = {
  'a chain': 'in>a a>out',
  'a join and a fork': 'in1>a in2>a a>out1 a>out2 in1>out2',
  'a cycle': 'in>a a>b b>c c>a b>a c>out',
  'self-loops': 'in>a a>a a>b b>b b>out',
  'a cycle that no source reaches': 'in>out a>b b>a b>out',
};

for (const [shape, edges] of Object.entries(SHAPES)) {
  test(`no boxes, labels or ports overlap in ${shape}`, () => {
    for (const width of [328, 600, 900, 3000]) {
      for (const live of [false, true]) {
        const layout = lay(planOf(edges, 2), { width, live });
        assert.equal(layout.edges.length, edges.split(' ').length);
        const edgeShapes = [...layout.edges.map((e) => e.logical), ...layout.edges.map((e) => e.physical)];
        const boxes = [
          ...edgeShapes.map(({ route }) => route.label),
          ...layout.vertices
            .flatMap(({ logical, physical }) => [logical, physical])
            .map(({ box, above, below }) => ({
              ...box,
              y: box.y - above,
              height: above + box.height + below,
            })),
        ];
        boxes.forEach((box, i) => {
          const inside =
            box.x >= 0 && box.x + box.width <= layout.width && box.y + box.height <= layout.height;
          assert.ok(inside, `${JSON.stringify(box)} is outside at ${width}`);
          assert.ok(
            !boxes.slice(0, i).some((other) => overlap(box, other)),
            `${JSON.stringify(box)} overlaps at ${width}`,
          );
        });
        const ends = edgeShapes
          .flatMap(({ route }) => [route.port, route.tip])
          .map(({ x, y }) => `${x},${y}`);
        assert.equal(new Set(ends).size, ends.length, `ports are shared at ${width}`);
      }
    }
  });
}

test('the logical plan is above the physical plan if there is room, and otherwise beside it', () => {
  const at = (/** @type {number} */ width) => lay(planOf('in>a a>out', 1), { width, live: false });
  const [wide, narrow] = [at(1200).vertices[1], at(328).vertices[1]];
  assert.ok(wide.logical.box.y + wide.logical.box.height < wide.physical.box.y);
  assert.ok(narrow.logical.box.x + narrow.logical.box.width < narrow.physical.box.x);
  assert.ok(at(328).width <= 328);
});

test('more partitions make the drawing no taller', () => {
  const [few, many] = [5, 5000].map((n) => lay(planOf('in>a a>out', n), { width: 600, live: false }));
  assert.equal(many.height, few.height);
});

test('every buffer’s name fits its slot, however the names break', () => {
  const plan = planOf('in>work work>work work>out', 200);
  for (let width = 280; width < 900; width += 20) {
    const { vertices, style } = lay(plan, { width, live: false });
    for (const { vertex, physical } of vertices) {
      for (const { name } of vertex.buffers) {
        const lines = nameLines(plan, name, style.columns).map(({ shared, own }) => shared + own);
        assert.equal(lines.join(''), name);
        assert.ok(widthOf(lines) < physical.box.width, `${name} at ${width}`);
      }
    }
  }
});
