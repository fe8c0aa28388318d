import assert from 'node:assert/strict';
import { test } from 'node:test';
import { describe, phaseAt } from './attempt.js';

/** @type {import('../../../build/engine.js').Attempt[]} */
const attempts = [
  { vertex: 'B', task: 1, attempt: 0, state: 'FAILED', scheduled: 10, launched: 20, ready: 30, ended: 40 },
  { vertex: 'B', task: 1, attempt: 1, state: 'SUCCEEDED', scheduled: 40, launched: 50, ready: 50, ended: 60 },
];

test('a task goes through its phases, and a failure is shown even though its retry starts at once', () => {
  assert.deepEqual(
    [9, 10, 29, 30, 40, 41, 50, 60].map((time) => phaseAt(attempts, time)),
    [
      'unscheduled',
      'waiting',
      'waiting',
      'working',
      'failed waiting',
      'failed waiting',
      'failed working',
      'done',
    ],
  );
  assert.equal(phaseAt([{ ...attempts[0], state: 'KILLED' }, attempts[1]], 50), 'killed working');
});

test('a wait names its cause', () => {
  assert.match(describe({ ...attempts[0], waitedFor: 'A.2' }), /waits for A\.2 until 0\.03 s, works/);
  assert.doesNotMatch(describe(attempts[1]), /waits for input/);
});

test('the cause of a failure is part of the description', () => {
  const cause = 'a fault injected by the DAG file';
  assert.match(describe({ ...attempts[0], cause }), /fails: a fault injected by the DAG file\.$/);
  assert.match(describe(attempts[1]), /and succeeds\.$/);
});
