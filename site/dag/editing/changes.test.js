import assert from 'node:assert/strict';
import { test } from 'node:test';
import { declarationOf, entriesOf } from '../../state/yaml/entries.js';
import { addingFault, freeName, removing, setting } from './changes.js';

const root = entriesOf(`vertices:
  - {name: A, settings: {a/b: 1}}
  - name: 'it''s' # a comment
  - {Name: "say \\"C\\""}
  - {name: D}
groups:
  - {name: B, members: [A, "it's"]}
  - name: Three
    members:
      - A
      - it's
      - D
edges:
  - {from: D, to: A}
  - {from: B, to: D, movement: custom, router: range}
  - {from: A, to: D}
faults: [{vertex: A, task: 0}]
`);

/** @param {import('../../state/yaml/entries.js').Subject} subject */
const find = (subject) => declarationOf(root, subject) ?? assert.fail(JSON.stringify(subject));

test('declarations are found however they are quoted and spelt', () => {
  const subjects = [{ name: "it's" }, { name: 'say "C"' }, { from: 'A', to: 'D', group: 'B' }];
  assert.deepEqual(
    subjects.map((subject) => find(subject).path),
    ['/vertices/1', '/vertices/2', '/edges/1'],
  );
});

test('a new name is that of no vertex or group', () => assert.equal(freeName(root), 'C'));

test('removing a vertex removes everything that names it, last entry first', () => {
  const paths = ['/faults', '/edges/2', '/edges/0', '/groups/1/members/0', '/groups/0', '/vertices/0'];
  assert.deepEqual(removing(root, find({ name: 'A' })), [
    { path: '/edges/1/from', value: "it's" },
    ...paths.map((path) => ({ path, remove: true })),
  ]);
});

test('a value is set or removed, and entries that it makes useless are removed too', () => {
  const vertex = find({ name: 'A' });
  assert.deepEqual(setting(vertex, ['settings', 'a/b'], '2'), [
    { path: '/vertices/0/settings/a~1b', value: '2' },
  ]);
  assert.deepEqual(setting(vertex, ['settings', 'a/b'], ''), [
    { path: '/vertices/0/settings', remove: true },
  ]);
  assert.deepEqual(setting(vertex, ['settings', 'other'], ''), []);
  assert.deepEqual(setting(find({ from: 'B', to: 'D' }), ['movement'], 'broadcast'), [
    { path: '/edges/1/movement', value: 'broadcast' },
    { path: '/edges/1/router', remove: true },
  ]);
});

test('a fault of the same kind on the same task is changed, and any other is added', () => {
  const faulty = entriesOf(
    'faults: [{vertex: A, fail: 1}, {vertex: A, task: 0, fail: 2}, {node: n1, lostAt: 5}]',
  );
  const task = { vertex: 'A', task: 0 };
  assert.deepEqual(addingFault(faulty, task, 'fail', 1), [{ path: '/faults/1/fail', value: '3' }]);
  assert.deepEqual(addingFault(faulty, { node: 'n1' }, 'lostAt', 2), [
    { path: '/faults/2/lostAt', value: '2' },
  ]);
  assert.deepEqual(addingFault(faulty, task, 'loseOutput', true)[0].append, { ...task, loseOutput: true });
  assert.deepEqual(addingFault(faulty, { ...task, task: 1 }, 'fail', 1)[0].append, {
    vertex: 'A',
    task: 1,
    fail: 1,
  });
});
