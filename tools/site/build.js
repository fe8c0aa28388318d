// Builds dist/site from site/, examples/, exercises/ and what `make site-inputs` leaves in build/ and bin/.
// Every file but the last few is named for its content, and every URL is relative.

import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { build } from 'esbuild';
import { wantedWindows } from '../../site/dag/figure/windows.js';
import { parse, stringify } from '../../site/engine/json.js';
import { describeWeight, FIRST_SCREEN_LIST, importedBy, weigh } from './budgets.js';
import { licences } from './licences.js';
import { describeRelease } from './release.js';
import { byTopic } from './topics.js';

/** @import { Operations } from '../../build/engine.js' */

const OUT = 'dist/site';

/** @type {{path: string, contents: Uint8Array}[]} */
const files = [];
/** What each bundled file imports. @type {import('esbuild').Metafile['outputs']} */
const outputs = {};

/**
 * Adds a file to the site, and returns its hashed name.
 * @param {string} source
 * @param {Uint8Array} contents
 */
function add(source, contents = readFileSync(source)) {
  const hash = createHash('sha256').update(contents).digest('hex').slice(0, 12);
  const path = `${basename(source, extname(source))}-${hash}${extname(source)}`;
  files.push({ path, contents });
  return path;
}

/**
 * @param {string} entry
 * @param {import('esbuild').BuildOptions} [options]
 */
async function bundle(entry, options) {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: 'es2022',
    write: false,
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
 * Asks the native engine.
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
 * A pipeline's name must be a label, so its question is in an annotation.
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
const release = describeRelease(files, [page, course]);
const serviceWorker = await build({
  entryPoints: ['site/shell/offline/service-worker.js'],
  bundle: true,
  minify: true,
  target: 'es2022',
  write: false,
  define: { RELEASE: JSON.stringify(release) },
});
files.push(
  // Its name is fixed, so that an instructor's course can take its place.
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
for (const weight of weigh(files, firstScreen)) console.log(describeWeight(weight));
