// A TCP proxy that acts as a slow link. Chromium's own throttling of a page leaves out its workers,
// and a worker downloads the engine.

import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Connections take turns on the link, with this many bytes each. */
const TURN = 8192;

/**
 * @param {URL} server
 * @param {{bitsPerSecond: number, roundTrip: number}} link The round trip is in milliseconds.
 */
export async function throttle(server, { bitsPerSecond, roundTrip }) {
  /** When the link will have sent all that it has been given. */
  let freeAt = 0;

  /** @type {(from: import('node:net').Socket, to: import('node:net').Socket) => Promise<void>} */
  async function send(from, to) {
    for await (const chunk of from) {
      for (let i = 0; i < chunk.length && !to.destroyed; i += TURN) {
        const part = chunk.subarray(i, i + TURN);
        freeAt = Math.max(freeAt, performance.now()) + (8000 * part.length) / bitsPerSecond;
        await sleep(freeAt - performance.now());
        to.write(part);
      }
    }
    to.end();
  }

  const proxy = createServer({ noDelay: true }, (browser) => {
    const upstream = connect(Number(server.port), server.hostname);
    // The first request also waits for the TCP handshake.
    let delay = 2 * roundTrip;
    browser.on('data', (request) => {
      setTimeout(() => upstream.write(request), delay);
      delay = roundTrip;
    });
    // A tab that closes resets its connections.
    for (const event of ['close', 'error']) browser.on(event, () => upstream.destroy());
    send(upstream, browser).catch(() => browser.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (proxy.address());
  return { url: `http://127.0.0.1:${port}/`, close: () => proxy.close() };
}
