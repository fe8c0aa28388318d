// Runs what wrangler would upload in workerd, Cloudflare's runtime. Nothing here leaves this machine.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { Miniflare } from 'miniflare';

const BUNDLE = '../build/worker';
const config = JSON.parse(readFileSync('wrangler.json', 'utf8'));
let runtime;
let url;

before(async () => {
  execFileSync('npx', ['--no', '--', 'wrangler', 'deploy', '--dry-run', '--outdir', BUNDLE], {
    env: {
      ...process.env,
      WRANGLER_SEND_METRICS: 'false',
      WRANGLER_SEND_ERROR_REPORTS: 'false',
      WRANGLER_HIDE_BANNER: 'true',
      CLOUDFLARE_CF_FETCH_ENABLED: 'false',
    },
  });
  runtime = new Miniflare({
    cf: false,
    host: '127.0.0.1',
    compatibilityDate: config.compatibility_date,
    scriptPath: `${BUNDLE}/worker.js`,
    modules: true,
    modulesRoot: BUNDLE,
    modulesRules: [{ type: 'CompiledWasm', include: ['**/*.wasm'] }],
    assets: {
      directory: config.assets.directory,
      routerConfig: {
        has_user_worker: true,
        static_routing: { user_worker: config.assets.run_worker_first },
      },
    },
  });
  url = await runtime.ready;
});
after(() => runtime?.dispose());

async function post(op, body, extra) {
  // The runtime drops a connection whose body was refused unread, so none is used twice.
  const headers = { Connection: 'close', ...extra };
  const response = await fetch(`${url}api/${op}`, { method: 'POST', body, headers, duplex: 'half' });
  return { status: response.status, answer: await response.text() };
}

async function refusal(...request) {
  const { status, answer } = await post(...request);
  return [status, JSON.parse(answer).error?.code];
}

const example = (name) => JSON.stringify({ text: readFileSync(`../examples/${name}.yaml`, 'utf8') });

test('it serves the site, with the module that it runs', async () => {
  const page = await fetch(url);
  assert.equal(await page.text(), readFileSync('../dist/site/index.html', 'utf8'));
  assert.match(page.headers.get('Content-Security-Policy'), /frame-ancestors 'none'/);

  const name = readdirSync('../dist/site').find((file) => file.endsWith('.wasm'));
  const engine = await fetch(`${url}${name}`);
  assert.equal(engine.headers.get('Content-Type'), 'application/wasm');
  assert.ok(readFileSync('../build/engine.wasm').equals(Buffer.from(await engine.arrayBuffer())));
  assert.equal((await fetch(`${url}missing.js`)).status, 404);
});

test('only the embedded figure may be framed, before and after its redirect', async () => {
  const redirect = await fetch(`${url}embed.html`, { redirect: 'manual' });
  assert.equal(redirect.headers.get('Location'), '/embed');
  assert.equal(redirect.headers.get('Content-Security-Policy'), null);

  const embed = await fetch(`${url}embed.html`);
  assert.equal(await embed.text(), readFileSync('../dist/site/embed.html', 'utf8'));
  const policy = async (path) => (await fetch(`${url}${path}`)).headers.get('Content-Security-Policy');
  assert.equal(`${await policy('embed')}; frame-ancestors 'none'`, await policy(''));
  assert.equal(embed.headers.get('Cross-Origin-Resource-Policy'), 'cross-origin');
  assert.equal(embed.headers.get('X-Content-Type-Options'), 'nosniff');
  for (const path of ['index.html', '?embed', 'licences.txt']) {
    assert.match(await policy(path), /frame-ancestors 'none'/, path);
  }
});

test('calls at the same time each get the answer of the CLI', async () => {
  const calls = [
    [200, 'plan', example('hive-mappers')],
    [200, 'run', example('wordcount')],
    [200, 'stream', example('slow-sink')],
    [200, 'reducers', '{"bytes": 9007199254740993}'],
    [200, 'verify', '{"text": "vertices: [地図"}'],
    [422, 'plan', '{"text": "vertices: ["}'],
    [400, 'plan', '{"txet": ""}'],
    [400, 'plan', '{"text": nope}'],
    [404, 'plna', '{}'],
  ];
  const input = calls.map(([, op, body]) => `{"op":"${op}","input":${body}}\n`).join('');
  const native = execFileSync('../bin/biplane', ['call'], { input, encoding: 'utf8' }).split(/(?<=\n)/);
  assert.deepEqual(
    await Promise.all(calls.map(([, op, body]) => post(op, `\ufeff${body}\r\n`))),
    calls.map(([status], i) => ({ status, answer: native[i] })),
  );
});

test('it refuses what it cannot afford, and answers the next call', async () => {
  const full = example('first').padEnd(1 << 20);
  assert.deepEqual(await refusal('plan', full, { Origin: url.origin }), [200, undefined]);
  assert.deepEqual(await refusal('plan', new Blob([full, ' ']).stream()), [413, 'limit']);
  assert.deepEqual(await refusal('run', example('large')), [422, 'limit']);
  assert.deepEqual(await refusal('plan', example('own-manager')), [422, 'no-scripts']);
  assert.deepEqual(await refusal('deal', '{"text": ""}'), [422, 'no-scripts']);
  assert.deepEqual(await refusal('load', '{"text": ""}'), [422, 'no-files']);
  assert.deepEqual(await refusal('plan', '{}, "op": "reference"'), [400, 'bad-request']);
  assert.deepEqual(await refusal('plan', '{}', { Origin: 'https://other.example' }), [403, 'forbidden']);
  assert.equal((await fetch(`${url}api/plan`)).status, 405);
  assert.equal((await post('plan', example('first'))).status, 200);
});
