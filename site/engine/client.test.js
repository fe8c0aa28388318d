import assert from 'node:assert/strict';
import test from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { Client } from './client.js';

/** A worker that replies only when the test calls `answer`. */
class FakeWorker {
  /** @type {{tag: number, request: string}[]} */
  requests = [];
  terminated = false;
  /** @type {((event: {data: unknown}) => void) | null} */
  onmessage = null;

  /** @param {any} message */
  postMessage(message) {
    this.requests.push(message);
  }
  terminate() {
    this.terminated = true;
  }
  /** @param {unknown} data */
  send(data) {
    this.onmessage?.({ data });
  }
  /** @param {unknown} reply */
  answer(reply, tag = this.requests.at(-1)?.tag) {
    this.send({ tag, reply: JSON.stringify(reply) });
  }
  get texts() {
    return this.requests.map(({ request }) => JSON.parse(request).input.text);
  }
}

/** @param {import('node:test').TestContext} t */
function setUp(t) {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  /** @type {FakeWorker[]} */
  const workers = [];
  const compile = t.mock.fn(() => ({}));
  const launch = async (module = compile()) => ({
    worker: workers[workers.push(new FakeWorker()) - 1],
    module,
  });
  return { client: new Client(launch), workers, compile };
}

test('of a burst of calls that cancel each other, only the first and the last are sent', async (t) => {
  const { client, workers } = setUp(t);
  const outcomes = [];
  let controller = new AbortController();
  for (const text of ['a', 'ab', 'abc', 'abcd']) {
    controller.abort();
    controller = new AbortController();
    outcomes.push(client.call('plan', { text }, { signal: controller.signal }).catch((error) => error.code));
    await settle();
  }
  workers[0].answer({ result: 'stale' });
  workers[0].answer({ result: 'mistagged' }, 1);
  workers[0].answer({ result: 'fresh' });
  assert.deepEqual(await Promise.all(outcomes), ['canceled', 'canceled', 'canceled', 'fresh']);
  assert.deepEqual(workers[0].texts, ['a', 'abcd']);
});

/** @type {Record<string, (worker: FakeWorker, t: import('node:test').TestContext, stop: AbortController) => void>} */
const ENDINGS = {
  crashed: (worker) => worker.send({ crash: 'stack overflow' }),
  internal: (worker) => worker.answer({ error: { code: 'internal', message: 'panic' } }),
  overran: (_, t) => t.mock.timers.tick(500),
  canceled: (_, __, stop) => stop.abort(),
};

for (const [code, end] of Object.entries(ENDINGS)) {
  test(`after a call ends as "${code}", a new worker from the same module takes the next`, async (t) => {
    const { client, workers, compile } = setUp(t);
    const stop = new AbortController();
    const first = client.call(
      'plan',
      { text: 'a' },
      { timeLimit: 500, signal: stop.signal, interrupt: true },
    );
    const second = client.call('plan', { text: 'b' });
    await settle();
    end(workers[0], t, stop);
    await assert.rejects(first, { code });
    await settle();
    workers[1].answer({ result: 'ok' });
    assert.equal(await second, 'ok');
    assert.deepEqual(
      workers.map(({ terminated, texts }) => [terminated, texts]),
      [
        [true, ['a']],
        [false, ['b']],
      ],
    );
    assert.equal(compile.mock.callCount(), 1);
  });
}
