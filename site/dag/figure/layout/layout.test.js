/** @import { Plan } from '../types.js' */
/** @import { Axes, Box } from '../../../diagram/layout/axes.js' */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fakePlan, randomPlan } from '../fake-plan.js';
import { pagesOf } from '../pages.js';
import { shadeCells } from './cells.js';
import { bestAxes, layOut } from './layout.js';
import { placeCell, stackCells, stackLength } from './stack.js';

const [PHONE, LAPTOP, DESKTOP] = [328, 553, 860];

/** @type {(plan: Plan, width: number) => Axes} */
const axesFor = (plan, width) => bestAxes(plan, pagesOf(plan)[0], { width, height: 720 });

/** @type {(plan: Plan, width: number, axes?: Axes) => ReturnType<typeof layOut>} */
const lay = (plan, width, axes = axesFor(plan, width)) =>
  layOut(plan, pagesOf(plan)[0], width, undefined, axes);

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x) > 0.5 &&
  Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y) > 0.5;

const plans = Array.from({ length: 60 }, (_, i) => randomPlan(i + 1, 1 + (i % 30)));
/** @param {number} tasks */
const diamond = (tasks) =>
  fakePlan({ A: 2, B: tasks, C: 2, D: 2 }, [
    ['A', 'B'],
    ['A', 'C'],
    ['B', 'D'],
    ['C', 'D'],
  ]);

for (const width of [PHONE, LAPTOP, DESKTOP]) {
  const layouts = plans.map((plan) => lay(plan, width));

  test(`at ${width} px, nothing overlaps or leaves the drawing`, () => {
    for (const [seed, { vertices, edges, groups, ...drawing }] of layouts.entries()) {
      const boxes = [
        ...vertices.flatMap((v) => [v.box, v.stack.box, v.caption]),
        ...edges.flatMap((e) =>
          [e.label, e.detail === 'wires' || e.detail === 'matrix' ? [e.summary] : [], e.panel.box].flat(),
        ),
        ...groups.map((g) => g.label),
      ];
      boxes.forEach((box, i) => {
        const inside =
          box.x >= 0 &&
          box.y >= 0 &&
          box.x + box.width <= drawing.width + 0.5 &&
          box.y + box.height <= drawing.height + 0.5;
        assert.ok(inside, `plan ${seed}: ${JSON.stringify(box)}`);
        assert.equal(
          boxes.slice(0, i).find((other) => overlap(box, other)),
          undefined,
          `plan ${seed}`,
        );
      });
    }
  });

  test(`at ${width} px, each vertex is in line with its tasks`, () => {
    for (const { axes, vertices } of layouts) {
      for (const { box, stack } of vertices) {
        const centre = axes.down ? box.y + box.height / 2 : box.x + box.width / 2;
        assert.ok(Math.abs(centre - stack.u) < 0.2);
      }
    }
  });

  test(`at ${width} px, every edge runs in the direction of the flow and has its own ports`, () => {
    for (const { edges } of layouts) {
      const ports = edges.flatMap(({ points }) => [`${points[0]}`, `${points.at(-1)}`]);
      assert.equal(new Set(ports).size, 2 * edges.length);
      for (const { points } of edges) assert.ok(points.every(([u], i) => i === 0 || u >= points[i - 1][0]));
    }
  });

  test(`at ${width} px, stepping a count through every level of detail moves no vertex`, () => {
    /** @param {number} tasks */
    const boxes = (tasks) =>
      lay(diamond(tasks), width, axesFor(diamond(3), width)).vertices.map((v) => v.box);
    for (let tasks = 0; tasks < 100; tasks++) assert.deepEqual(boxes(tasks), boxes(3), `${tasks} tasks`);
  });

  test(`at ${width} px, a diamond needs no panning`, () => {
    assert.ok(lay(diamond(3), width).width <= width);
  });

  test(`at ${width} px, a plan with no vertex has a size`, () => {
    const { height } = lay(fakePlan({}, []), width);
    assert.ok(height > 0 && Number.isFinite(height));
  });
}

test('on a phone, any stack fits, in boxes that are large enough and apart', () => {
  for (const tasks of [...Array.from({ length: 14 }, (_, i) => i + 1), 10_000]) {
    const { axes, vertices, width } = lay(diamond(tasks), PHONE);
    assert.ok(width <= PHONE, `${tasks} tasks need ${width} px`);
    const { stack } = vertices.find((v) => v.vertex.name === 'B') ?? assert.fail();
    const boxes = stackCells(tasks, stack.taskLength)
      .filter((cell) => cell.task !== 'break')
      .map((cell) => placeCell(stack, cell))
      .map(({ u, v, depth, length }) => axes.box(u, v, depth, length));
    for (const [i, box] of boxes.entries()) {
      assert.ok(box.width >= (tasks <= 7 ? 42 : 24), `${tasks} tasks are ${box.width} px wide`);
      assert.ok(!boxes.slice(0, i).some((other) => overlap(box, other)));
    }
  }
});

test('a short DAG flows down where it would not fit to the right', () => {
  const chain = fakePlan({ A: 2, B: 2, C: 2, D: 2 }, [
    ['A', 'B'],
    ['B', 'C'],
    ['C', 'D'],
  ]);
  assert.deepEqual(
    [PHONE, LAPTOP, DESKTOP].map((width) => lay(chain, width).axes.down),
    [true, true, false],
  );
  assert.equal(lay(diamond(3), LAPTOP).axes.down, false);
});

test('edges that need not cross do not', () => {
  const plan = fakePlan({ A: 1, B: 1, C: 1, X: 1, Y: 1 }, [
    ['B', 'X'],
    ['A', 'X'],
    ['B', 'Y'],
    ['C', 'Y'],
  ]);
  const order = lay(plan, DESKTOP)
    .vertices.map((v) => v.vertex.name)
    .join('');
  assert.ok(['ABCXY', 'CBAYX'].includes(order), order);
});

test("a group's outline contains its members and no other vertex", () => {
  const plan = fakePlan(
    { A: 1, B: 1, C: 1, D: 1 },
    [
      ['A', 'D'],
      ['B', 'D'],
      ['C', 'D'],
    ],
    { G: ['A', 'B'] },
  );
  const { groups, vertices } = lay(plan, DESKTOP);
  assert.deepEqual(
    vertices.filter((v) => overlap(v.box, groups[0].box)).map((v) => v.vertex.name),
    ['A', 'B'],
  );
});

test('a long stack shows its first, last and selected tasks in a fixed length', () => {
  const lengthOf = () => 22;
  /** @type {[number | undefined, (number | string)[]][]} */
  const cases = [
    [undefined, [0, 1, 'break', 9999]],
    [17, [0, 'break', 17, 'break', 9999]],
    [9998, [0, 'break', 9998, 9999]],
    [20_000, [0, 1, 'break', 9999]],
  ];
  for (const [selected, tasks] of cases) {
    const cells = stackCells(10_000, lengthOf, selected);
    assert.deepEqual(
      cells.map((cell) => cell.task),
      tasks,
    );
    assert.equal(cells[cells.length - 1].offset + 11, stackLength(10_000, lengthOf) / 2);
  }
});

test('a matrix cell is shaded by output, with a stripe for each merged partition', () => {
  const paths = shadeCells(
    [
      [0, 0, 0, 0],
      [0, 1, 0, 1],
      [1, 2, 1, 0],
      [5, 0, 0, 0],
    ],
    { rows: 2, columns: 2, width: 8, height: 8 },
  );
  assert.deepEqual(paths, ['M0 0h2v4h-2z', 'M2 0h2v4h-2z', 'M4 4h4v4h-4z', '']);
});
