// Stores each release in its own cache, so that the site works offline.
//
// The page and the course are fetched network-first. All other files have content hashes in their
// names, so a page only requests those of its own release. A new worker activates, and deletes the
// older caches, only once every tab that uses the old one has closed.

/**
 * The DOM's types lack a service worker's.
 * @typedef {{request: Request, respondWith(r: Promise<Response>): void, waitUntil(p: Promise<unknown>): void}} WorkerEvent
 * @typedef {{clients: {claim(): Promise<void>}, addEventListener(type: string, listener: (event: WorkerEvent) => void): void}} Scope
 */
const worker = /** @type {Scope} */ (/** @type {unknown} */ (self));

const PAGE = new URL('./', location.href).href;
const COURSE = `${PAGE}course.json`;
/** Several copies of the site may share an origin. */
const CACHE_PREFIX = `biplane ${PAGE} `;
/** How long to wait for the network before using a cached copy, in milliseconds. */
const NETWORK_TIMEOUT = 4000;

worker.addEventListener('install', (event) => event.waitUntil(install()));
worker.addEventListener('activate', (event) => event.waitUntil(activate()));
worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const url = new URL(request.url);
  const path = url.origin + url.pathname;
  if (request.method !== 'GET' || !path.startsWith(PAGE)) return;
  if (path === PAGE || path === `${PAGE}index.html`) event.respondWith(page(request));
  else if (path === COURSE) event.respondWith(course(url.searchParams.get('release') ?? RELEASE.id));
  else if (request.mode !== 'navigate')
    event.respondWith(cached(path).then((file) => file ?? fetchAndStore(request)));
});

/** The manual's pictures are large and few visitors see them, so each is stored when it is first shown. */
const isPicture = (/** @type {{path: string}} */ { path }) => path.endsWith('.png');

/** Stores only a file of this release, and only if its hash matches. @param {Request} request */
async function fetchAndStore(request) {
  const file = RELEASE.files.find(({ path }) => PAGE + path === request.url);
  if (!file) return fetch(request);
  const response = await fetch(request.url, { integrity: file.integrity });
  // The page gets the file even if the cache is full.
  await (await caches.open(CACHE_PREFIX + RELEASE.id)).put(request.url, response.clone()).catch(() => {});
  return response;
}

async function install() {
  const [courseFile, pageFile] = await fetchUnhashed(RELEASE.id);
  const cache = await caches.open(CACHE_PREFIX + RELEASE.id);
  const files = RELEASE.files.filter((file) => !isPicture(file));
  await cache.addAll(files.map(({ path, integrity }) => new Request(PAGE + path, { integrity })));
  await cache.put(COURSE, courseFile);
  // The page comes last, so a cache that has it has everything but pictures.
  await cache.put(PAGE, pageFile);
}

async function activate() {
  const names = await releases();
  // A later cache belongs to a worker that is being installed.
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE_PREFIX + RELEASE.id)));
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** The names of this site's caches, oldest first. */
const releases = async () => (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));

/**
 * Returns a file from the newest release that has it.
 * @param {string} url
 */
async function cached(url) {
  for (const cacheName of (await releases()).reverse()) {
    const file = await caches.match(url, { cacheName, ignoreVary: true });
    if (file) return file;
  }
  return undefined;
}

/**
 * Fetches the course and the page, and fails unless they belong to the given release.
 * @param {string} release
 */
async function fetchUnhashed(release) {
  const courseFile = await fetch(COURSE, { cache: 'no-cache' });
  const pageFile = await fetch(PAGE, { cache: 'no-cache' });
  if (!courseFile.ok || !(await pageFile.clone().text()).includes(`data-release="${release}"`)) {
    throw new Error(`The server no longer has release ${release}.`);
  }
  return [courseFile, pageFile];
}

/** @param {Request} request */
async function page(request) {
  const copy = await cached(PAGE);
  const fresh = fetch(request, { cache: 'no-cache' });
  if (!copy) return fresh;
  const usable = fresh.then((response) => (response.status < 500 ? response : copy));
  return orElse(usable, copy);
}

/**
 * An instructor may change the course at any time, but a new release's course may need the new engine.
 * @param {string} release The release of the requesting page.
 */
async function course(release) {
  const cacheName = CACHE_PREFIX + release;
  const copy = await caches.match(COURSE, { cacheName, ignoreVary: true });
  if (!copy) return fetch(COURSE, { cache: 'no-cache' });
  const fresh = fetchUnhashed(release).then(async ([file]) => {
    // The page gets the new course even if the cache is full.
    await (await caches.open(cacheName)).put(COURSE, file.clone()).catch(() => {});
    return file;
  });
  return orElse(fresh, copy);
}

/** @type {(fresh: Promise<Response>, copy: Response) => Promise<Response>} */
const orElse = (fresh, copy) =>
  Promise.race([
    fresh.catch(() => copy),
    new Promise((resolve) => setTimeout(resolve, NETWORK_TIMEOUT, copy)),
  ]);

export {};
