// Serves the built site under a path prefix. A test can replace its files, by streams too, or make it unreachable.

import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { Readable } from 'node:stream';

const PREFIX = '/some/prefix/';
/** @type {Record<string, string>} */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const UNHASHED = ['index.html', 'course.json', 'service-worker.js'];

export async function serveFiles() {
  const site = {
    files: new Map(readdirSync('dist/site').map((name) => [name, readFileSync(`dist/site/${name}`)])),
    reachable: true,
  };
  const server = createServer((request, response) => {
    if (!site.reachable) return void request.socket.destroy();
    const [path] = `${request.url}`.split('?');
    const name = path.slice(PREFIX.length) || 'index.html';
    const file = path.startsWith(PREFIX) && site.files.get(name);
    // With the HTTP cache off, only the service worker can make the site work offline.
    const headers = {
      'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream',
      'Cache-Control': 'no-store',
    };
    response.writeHead(file ? 200 : 404, headers);
    if (file instanceof Readable) file.pipe(response);
    else response.end(file || undefined);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return Object.assign(site, {
    url: `http://127.0.0.1:${port}${PREFIX}`,
    close: () => server.close().closeAllConnections(),
  });
}

/**
 * Returns a release called "next", in which every hashed file has another name.
 * @param {Map<string, Buffer<ArrayBuffer>>} files
 */
export function nextRelease(files) {
  const hashed = [...files].filter(([name]) => !UNHASHED.includes(name));
  const [, id] = /data-release="(\w+)"/.exec(`${files.get('index.html')}`) ?? [];
  const swaps = [[id, 'next'], ...hashed.map(([name]) => [name, `next-${name}`])];
  const swapped = (/** @type {Buffer} */ file) =>
    Buffer.from(
      swaps.reduce((text, [from, to]) => text.replaceAll(from, to), file.toString('latin1')),
      'latin1',
    );
  const digest = (/** @type {Buffer} */ file) => createHash('sha256').update(file).digest('base64');
  swaps.push(...hashed.map(([, file]) => [digest(file), digest(swapped(file))]));
  return new Map(
    [...files].map(([name, file]) => [UNHASHED.includes(name) ? name : `next-${name}`, swapped(file)]),
  );
}
