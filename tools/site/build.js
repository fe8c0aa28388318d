// Builds dist/site from site/, examples/, exercises/ and what `make site-inputs` leaves in build/ and bin/.
// Every file but the last few has a content hash in its name, and every URL is relative.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { build } from 'esbuild';
import { wantedWindows } from '../../site/dag/figure/windows.js';
import { parse, stringify } from '../../site/engine/json.js';
import { describeSize, FIRST_SCREEN_LIST, importedBy, measure } from './budgets.js';
import { buildEmbed } from './embed.js';
import { licences } from './licences.js';
import { buildManual } from './manual.js';
import { byTopic } from './topics.js';

/** @import { Operations } from '../../build/engine.js' */

const OUT = 'dist/site';
const COMMON_OPTIONS = { bundle: true, minify: true, target: 'es2022', write: /** @type {false} */ (false) };

/** @type {{path: string, contents: Uint8Array}[]} */
const files = [];
/** What each bundled file imports. @type {import('esbuild').Metafile['outputs']} */
const outputs = {};
const sha256 = (/** @type {Uint8Array} */ contents) => createHash('sha256').update(contents).digest();

/**
 * Adds a file to the site, and returns its hashed name.
 * @param {string} source
 * @param {Uint8Array} contents
 */
function add(source, contents = readFileSync(source)) {
  const hash = sha256(contents).toString('hex').slice(0, 12);
  const path = `${basename(source, extname(source))}-${hash}${extname(source)}`;
  files.push({ path, contents });
  return path;
}

/** @type {(entry: string, options?: import('esbuild').BuildOptions) => Promise<string>} */
async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    ...options,
    ...COMMON_OPTIONS,
    entryPoints: [entry],
    outdir: OUT,
    chunkNames: '[name]-[hash]',
    metafile: true,
  });
  Object.assign(outputs, metafile?.outputs);
  const isEntry = (/** @type {{path: string}} */ { path }) => basename(path) === basename(entry);
  for (const { path, contents } of outputFiles.filter((file) => !isEntry(file))) {
    files.push({ path: basename(path), contents });
  }
  return add(entry, outputFiles.find(isEntry)?.contents);
}

/**
 * Calls the native engine.
 * @template {keyof Operations} Op
 * @param {Op} op
 * @param {Operations[Op]['input']} input
 * @returns {Operations[Op]['result']}
 */
function call(op, input) {
  const reply = execFileSync('bin/biplane', ['call'], {
    input: `${stringify({ op, input })}\n`,
    encoding: 'utf8',
  });
  const { result, error } = parse(reply);
  if (error) throw new Error(`${op}: ${error.message}\n${stringify(input)}`);
  return result;
}

/**
 * A pipeline's name must be a DNS label, so its title is in an annotation.
 * @param {string} text
 */
function titleOf(text) {
  const { kind } = call('detect', { text });
  return kind === 'pipeline' ? call('pipeline', { text }).title : call('plan', { text }).name;
}

/** @returns {import('../../site/engine/opening.js').Opening} */
function opening() {
  const names = readdirSync('examples')
    .filter((file) => file.endsWith('.yaml'))
    .map((file) => basename(file, '.yaml'));
  const topics = byTopic(names);
  const examples = topics
    .flatMap((topic) => topic.names)
    .map((name) => {
      const text = readFileSync(`examples/${name}.yaml`, 'utf8');
      return { name, title: titleOf(text) ?? name, text };
    });
  const { text } = examples[0];
  const plan = call('plan', { text });
  const windows = wantedWindows(plan, null);
  const { links } = call('links', { text, windows });
  return { examples, topics, plan, links: windows.map((window, i) => ({ window, links: links[i] })) };
}

/**
 * Describes the release to the service worker: its id, and the hashed files added so far.
 * @param {Buffer[]} unhashed The contents of the other files that the id depends on.
 * @returns {typeof RELEASE}
 */
function describeRelease(unhashed) {
  const hashed = files.map(({ path, contents }) => ({
    path,
    integrity: `sha256-${sha256(contents).toString('base64')}`,
  }));
  const hash = sha256(Buffer.concat([Buffer.from(JSON.stringify(hashed)), ...unhashed]));
  return { id: hash.toString('hex').slice(0, 12), files: hashed };
}

/** @param {Record<string, unknown>} values */
const defining = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));

const constants = {
  WORKER_FILE: await bundle('site/engine/worker.js', {
    inject: ['./build/wasm_exec.js'],
    define: defining({ ENGINE_FILE: add('build/engine.wasm') }),
  }),
  REFERENCE_FILE: add('reference.json', Buffer.from(stringify(call('reference', {})))),
  PIPELINE_SCHEMA: readFileSync('build/pipeline-schema.json', 'utf8'),
  OPENING: stringify(opening()),
  REPOSITORY: process.env.BIPLANE_REPOSITORY ?? '',
  ...buildManual(add),
};
const app = await bundle('site/app.js', { format: 'esm', splitting: true, define: defining(constants) });
const [editor] = Object.keys(outputs).filter((path) => outputs[path].entryPoint === 'site/editor/view.js');
const chunks = new Set([...importedBy(outputs, `${OUT}/app.js`), editor, ...importedBy(outputs, editor)]);
const scripts = [app, ...Array.from(chunks, (path) => basename(path))];
const assets = {
  'start.js': await bundle('site/shell/start/start.js', {
    define: defining({ ...constants, SCRIPTS: scripts }),
  }),
  'style.css': await bundle('site/style.css'),
  'icon.svg': add('site/icon.svg'),
};
// The views read the constants as they load.
Object.assign(globalThis, constants);
const { body, styles } = (await import('./prerender.js')).prerender();
const page = Object.entries(assets)
  .reduce(
    (html, [name, hashed]) => html.replace(`"${name}"`, `"${hashed}"`),
    readFileSync('site/index.html', 'utf8'),
  )
  .replace(/<\/head>\s*<body>\s*/, () => `<style>${styles}</style></head><body>${body}`);
const course = execFileSync('bin/biplane', ['exercises', 'bundle', 'exercises'], { maxBuffer: Infinity });
const release = describeRelease([Buffer.from(page), course]);
const serviceWorker = await build({
  ...COMMON_OPTIONS,
  entryPoints: ['site/shell/offline/service-worker.js'],
  define: defining({ RELEASE: release }),
});
// It comes after the release is described, so that the service worker does not download its files.
const embed = await buildEmbed(bundle, defining(constants), assets['icon.svg']);
files.push(
  embed,
  // Its name is fixed, so that an instructor can replace it with their own course.
  { path: 'course.json', contents: course },
  {
    path: 'index.html',
    contents: Buffer.from(page.replace('data-release=""', `data-release="${release.id}"`)),
  },
  { path: 'service-worker.js', contents: serviceWorker.outputFiles[0].contents },
  { path: 'dag.schema.json', contents: execFileSync('bin/biplane', ['schema']) },
  { path: 'licences.txt', contents: Buffer.from(licences()) },
);

rmSync(OUT, { recursive: true, force: true });
mkdirSync(OUT, { recursive: true });
for (const { path, contents } of files) writeFileSync(join(OUT, path), contents);

const firstScreen = [assets['start.js'], ...scripts, constants.WORKER_FILE, 'service-worker.js'];
writeFileSync(FIRST_SCREEN_LIST, JSON.stringify(firstScreen));
for (const size of measure(files, firstScreen)) console.log(describeSize(size));
