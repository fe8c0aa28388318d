// Answers POST /api/<op> as `biplane serve` does. Cloudflare serves the site's static files itself.

import 'wasm_exec';
import module from '../build/engine.wasm';
import { Engine } from './engine.js';

const PREFIX = '/api/';
const MOST_BODY_BYTES = 1 << 20;

/** HTTP statuses by the engine's error code. Any other code names a rule or a limit that the input breaks. */
const STATUSES = new Map([
  ['bad-request', 400],
  ['unknown-op', 404],
  ['internal', 500],
]);

const engine = new Engine(module);

export default {
  /** @param {Request} request */
  async fetch(request) {
    const { origin, pathname } = new URL(request.url);
    if (!pathname.startsWith(PREFIX)) return new Response('404 page not found\n', { status: 404 });
    if (request.method !== 'POST') {
      return refuse(405, 'bad-request', "Use POST, with the operation's input as the body.", {
        Allow: 'POST',
      });
    }
    if ((request.headers.get('Origin') ?? origin) !== origin) {
      return refuse(403, 'forbidden', 'This server takes no calls from the pages of other sites.');
    }
    const op = pathname.slice(PREFIX.length);
    if (op === 'load')
      return refuse(422, 'no-files', 'This server keeps no files. Bind an input to its "text".');
    const body = await read(request);
    if (body === null) {
      return refuse(413, 'limit', `The body is larger than the limit of ${MOST_BODY_BYTES >> 20} MiB.`);
    }
    const answer = engine.call(envelope(op, body.trim()));
    const [, code] = /^{"error":{"code":"([^"]*)/.exec(answer) ?? [];
    return reply(code ? (STATUSES.get(code) ?? 422) : 200, answer);
  },
};

/**
 * Returns the body, or null as soon as it passes the limit.
 * @param {Request} request
 */
async function read({ body }) {
  const chunks = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_BODY_BYTES) return null;
    chunks.push(chunk);
  }
  return new Blob(chunks).text();
}

/**
 * The input stays text, since parsing rounds counts past 2⁵³. A body that is not one JSON value could
 * inject keys, so it is passed on unwrapped, and the engine reports its syntax error.
 * @param {string} op
 * @param {string} body
 */
function envelope(op, body) {
  if (body === '') return JSON.stringify({ op });
  try {
    JSON.parse(body);
  } catch {
    return body;
  }
  return `{"op":${JSON.stringify(op)},"input":${body}}`;
}

/** @type {(status: number, code: string, message: string, headers?: object) => Response} */
const refuse = (status, code, message, headers) =>
  reply(status, JSON.stringify({ error: { code, message } }), headers);

/** @type {(status: number, answer: string, headers?: object) => Response} */
const reply = (status, answer, headers) =>
  new Response(`${answer}\n`, {
    status,
    headers: {
      'Content-Type': 'application/json',
      'Cache-Control': 'no-store',
      'X-Content-Type-Options': 'nosniff',
      ...headers,
    },
  });
