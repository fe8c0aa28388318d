import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Stepper } from '../../diagram/stepper.js';
import { TASKS } from '../labels.js';
import { fakePlan } from './fake-plan.js';

test('presses add up while the plan lags, and start again from a count that was typed or undone', () => {
  const stepper = new Stepper(TASKS);
  /** @param {number} A */
  const show = (A) => stepper.show(fakePlan({ A }, []));
  show(3);
  assert.equal(stepper.press('A', 1), 4);
  assert.equal(stepper.press('A', 1), 5);
  show(4);
  assert.equal(stepper.press('A', 1), 6);
  show(6);
  show(5);
  assert.equal(stepper.press('A', 1), 6);
  show(0);
  assert.equal(stepper.press('A', -1), undefined);
  show(-1);
  assert.equal(stepper.press('A', 1), undefined, 'no declared count to step');
});
