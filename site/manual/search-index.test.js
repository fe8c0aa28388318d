import assert from 'node:assert/strict';
import { test } from 'node:test';
import { markHtml, snippet, splitAtMatches } from './highlight.js';
import { createSearch } from './search-index.js';

const entry = (title, text, isRow = false) => ({ page: 'p', anchor: title, title, path: '', text, isRow });
const search = createSearch([
  entry(
    'Sizes',
    `${'Filler comes first. '.repeat(9)}The min of a size is a.min-size. ${'Then more. '.repeat(20)}`,
  ),
  entry('a.min-size', 'The smallest size', true),
  entry('Managers', 'ShuffleVertexManager schedules tasks. A submanager does not.'),
]);

/** The first result's snippet, with its matches in brackets. */
function shown(query) {
  const [{ entry, match }] = search(query).results;
  const pieces = splitAtMatches(snippet(entry.text, match), match);
  return pieces.map((piece, i) => (i % 2 ? `[${piece}]` : piece)).join('');
}

test('a key is found whole, and its snippet shows the place', () => {
  const [row, section] = search('a.min-size').results;
  assert.equal(row.entry.title, 'a.min-size');
  assert.equal(shown('a.min-size'), 'The smallest size');
  const [before, found, after] = splitAtMatches(snippet(section.entry.text, section.match), section.match);
  assert.match(`${before}[${found}]${after}`, /^… \w.{20,50} is \[a\.min-size\]\. Then .*\S …$/);
});

test('a word is found in a class name and in the plural, but not inside another word', () => {
  assert.equal(shown('manager task'), 'ShuffleVertex[Manager] schedules [tasks]. A submanager does not.');
});

test('a misspelt or partly unknown query gives the closest entries, and says so', () => {
  assert.equal(search('schedules').isApproximate, false);
  for (const query of ['shedules', 'schedules zebras']) {
    const { results, isApproximate } = search(query);
    assert.deepEqual([results[0].entry.title, isApproximate], ['Managers', true]);
  }
  for (const query of ['zebras', '(*[\\', '__proto__']) assert.deepEqual(search(query).results, []);
});

test('marking a page keeps its tags and entities, and spans a line-break hint', () => {
  const [{ match }] = search('a.min-size').results;
  assert.equal(
    markHtml('<a href="a.min-size">a.<wbr>min-size</a> &amp; size', match),
    '<a href="a.min-size"><mark>a.<wbr>min-size</mark></a> &amp; size',
  );
});
