import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { createSearch } from '../../site/manual/search-index.js';
import { decodeLink } from '../../site/share/link.js';
import { buildManual, renderManual } from './manual.js';

const FILES = ['core/run.go', 'examples/union.yaml', 'exercises/10-unit/20-count.yaml', 'docs/images/a.png'];
const project = {
  exists: (path) => FILES.includes(path),
  addPicture: () => ({ url: 'a-123.png', width: 40, height: 30 }),
};

function htmlOf(text, others = {}, options = {}) {
  const { manual } = renderManual({ a: `# A\n\n${text}`, ...others }, { ...project, ...options });
  return manual.pages[0].html;
}
const attributes = (html, name) => [...html.matchAll(new RegExp(` ${name}="([^"]*)"`, 'g'))].map((m) => m[1]);
const fence = (info, code) => `\`\`\`${info}\n${code}\`\`\`\n`;

test('headings get GitHub’s anchors, and a row that defines a name gets one after them', () => {
  const text =
    "| K | V |\n|-|-|\n| `plan` | x |\n| `a.b-c` | y |\n| z | z |\n\n## plan\n## plan\n### It's `b`, 1 × 2?";
  assert.deepEqual(attributes(htmlOf(text), 'data-anchor'), [
    'a',
    'plan-2',
    'a.b-c',
    'plan',
    'plan-1',
    'its-b-1--2',
  ]);
});

test('links lead to the site’s own routes', () => {
  const targets = {
    'b.md': '#/manual/b',
    'b.md#two': '#/manual/b/two',
    '#a': '#/manual/a/a',
    'README.md': '#/manual',
    '../examples/union.yaml': '#/example/union',
    '../exercises/10-unit/20-count.yaml': '#/course/count',
    'https://example.com/100%25#x': 'https://example.com/100%25#x',
  };
  const text = Object.keys(targets).map((target) => `[x](${target})`);
  const html = htmlOf(text.join(' '), { b: '# B\n## Two', README: '# Manual' });
  assert.deepEqual(attributes(html, 'href'), Object.values(targets));
});

test('a source file is a link only if the repository is known', () => {
  const text = 'See [`run.go`](../core/run.go#L3) and [me](#a).';
  assert.match(htmlOf(text), /See <code>run.go<\/code> and <a href="#\/manual\/a\/a">me<\/a>\./);
  const linked = htmlOf(text, {}, { repository: 'https://example.com/o/n' });
  assert.equal(attributes(linked, 'href')[0], 'https://example.com/o/n/blob/HEAD/core/run.go#L3');
});

test('every broken link is reported', () => {
  const targets = ['c.md', 'a.md#gone', '#gone', '#key', '../core/gone.go', '../examples/gone.yaml'];
  const links = targets.map((target) => `[x](${target})`).join(' ');
  const text = `${links} ![x](images/gone.png) \`[x](code)\`\n\n| K |\n|-|\n| \`key\` |`;
  const lines = [...targets, 'images/gone.png'].map((target) => `docs/a.md: ${target}`);
  assert.throws(() => htmlOf(text), { message: ['The manual has broken links:', ...lines].join('\n') });
});

test('a picture has its hashed name and its size', () => {
  const image = '<img src="a-123.png" alt="A plan" width="40" height="30" loading="lazy">';
  assert.ok(htmlOf('![A plan](images/a.png)').includes(image));
});

test('HTML is shown as text, and comments are left out', () => {
  const html = htmlOf(`<!-- note -->\n\n<script>x</script>\n\nGET /<op>\n\n${fence('sh', 'echo "<b>"\n')}`);
  assert.doesNotMatch(html, /note|<script|<op|<b>/);
  assert.match(html, /&lt;script&gt;x.*&lt;op&gt;.*data-copy="echo &quot;&lt;b&gt;&quot;"/s);
});

test('only a whole DAG or pipeline opens in the playground, and a session copies only its commands', async () => {
  const whole = ['# é\nvertices:\n  - {name: A}\n', 'kind: Pipeline\nspec: {}\n'];
  const blocks = [
    ...whole.map((code) => fence('yaml', code)),
    fence('yaml in=product', 'vertices: []\n'),
    fence('yaml', 'scenario: |\n  vertices: []\n'),
  ];
  const opened = attributes(htmlOf(blocks.join('\n')), 'href').map((href) => decodeLink(href.slice(1)));
  assert.deepEqual(
    await Promise.all(opened),
    whole.map((text) => ({ text })),
  );
  assert.deepEqual(attributes(htmlOf(fence('console', '$ a\nout\n$ b\n')), 'data-copy'), ['a\nb']);
});

test('the contents follow the first page, and end with the pages that it leaves out', () => {
  const README = '# M\n## One\n- [Bee](b.md): see [a](a.md).\n## Empty';
  assert.deepEqual(renderManual({ README, a: '# A', b: '# B' }, project).manual.contents, [
    { title: 'One', pages: [{ name: 'b', label: 'Bee' }] },
    { title: 'More', pages: [{ name: 'a', label: 'A' }] },
  ]);
});

test('glossary entries and settings become definitions', () => {
  const glossary = '# G\n## Plans\nIntro.\n### Edge manager\nOr **router**.\n### Task\nWork.';
  const settings = '# S\n| Key | Type | Default | Meaning |\n|-|-|-|-|\n| `a.b` | size | 5 | Bytes. |';
  const { definitions, phrases } = renderManual({ glossary, settings }, project);
  assert.deepEqual(phrases, { 'edge manager': 'edge-manager', router: 'edge-manager', task: 'task' });
  assert.deepEqual(definitions, {
    '#/manual/glossary/edge-manager': { title: 'Edge manager', html: '<p>Or <strong>router</strong>.</p>\n' },
    '#/manual/glossary/task': { title: 'Task', html: '<p>Work.</p>\n' },
    '#/manual/settings/a.b': { title: 'a.b', html: '<p>Bytes.</p><p>Default: <code>5</code></p>' },
  });
  assert.throws(() => renderManual({ glossary: `${glossary}\n### Router` }, project), /“router” twice/);

  const html = htmlOf('## `a.b`\n`a.b`, `a.c` and [`a.b`](#a)', { settings });
  assert.deepEqual(attributes(html, 'href'), ['#/manual/settings/a.b', '#/manual/a/a']);
});

/** The files that the build makes of docs/. */
const built = {};
buildManual((name, contents) => {
  if (contents) built[name] = JSON.parse(contents);
  return name;
});

test('each term and each place in the manual that the site’s code names exists', () => {
  const { pages } = built['manual.json'];
  const places = pages.flatMap(({ name, anchors }) => [
    name,
    ...anchors.map((anchor) => `${name}/${anchor}`),
  ]);
  const known = new Set([...places, ...Object.keys(built['definitions.json'])]);
  const sources = readdirSync('site', { recursive: true }).filter((file) =>
    /(?<!\.test|\.spec)\.js$/.test(file),
  );
  const code = sources.map((file) => readFileSync(`site/${file}`, 'utf8')).join('\n');
  const terms = [...code.matchAll(/(?:\bterm|Term, \{ of): '([^']+)'/g)].map(
    (m) => `#/manual/glossary/${m[1]}`,
  );
  const links = [...code.matchAll(/linkToManual\('([^']+)'(?:, '([^']+)')?\)/g)].map((m) =>
    m.slice(1).filter(Boolean).join('/'),
  );
  assert.ok(terms.length > 20, 'The pattern no longer finds the terms.');
  assert.deepEqual(
    [...terms, ...links].filter((place) => !known.has(place)),
    [],
  );
});

test('a search of the manual puts the defining entry first', () => {
  const search = createSearch(built['search.json']);
  const expected = {
    'tez.grouping.min-size': 'settings/tez.grouping.min-size',
    'SET tez.grouping.split-count=10;': 'settings/tez.grouping.split-count',
    'bytes.per.reducer': 'settings/hive.exec.reducers.bytes.per.reducer',
    'mapred.reduce.tasks': 'settings/mapreduce.job.reduces',
    ShuffleVertexManager: 'glossary/ShuffleVertexManager',
    inputready: 'glossary/InputReadyVertexManager',
    'what is a watermark?': 'glossary/watermark',
    autoparallelism: 'glossary/auto-parallelism',
  };
  for (const [query, place] of Object.entries(expected)) {
    const { page, anchor } = search(query).results[0].entry;
    assert.equal(`${page}/${anchor}`, place, query);
  }
});
