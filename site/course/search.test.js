import assert from 'node:assert/strict';
import { test } from 'node:test';
import { search } from './search.js';

const pages = [
  { id: 'once', kind: 'lesson', title: 'Edges', text: 'A `ShuffleVertexManager` waits (a + b).' },
  {
    id: 'twice',
    kind: 'lesson',
    title: 'Tasks',
    text: "The **manager**\nasks a [manager's](https://x.test) edge.",
  },
  {
    id: 'titled',
    kind: 'exercise',
    title: 'Fix a manager',
    text: 'worked: secret',
    prompt: 'Count the tasks.',
  },
  { id: 'released', kind: 'exercise', title: 'No prompt', text: 'worked: secret' },
];
const ids = (query) => search(pages, query).map(({ page }) => page.id);

test('a title ranks first, then the number of matches, and every word must match', () => {
  assert.deepEqual(ids('MANAGER'), ['titled', 'twice', 'once']);
  assert.deepEqual(ids(' manager  waits '), ['once']);
  assert.deepEqual(ids('manager’s'), ['twice']);
  assert.deepEqual(ids('(a +'), ['once']);
});

test('an exercise’s file and a link’s address are not searched', () => {
  assert.deepEqual(ids('secret'), []);
  assert.deepEqual(ids('x.test'), []);
  assert.deepEqual(ids('prompt'), ['released']);
});

test('an excerpt shows the whole query where the page has it', () => {
  const text = 'An edge has an edge manager.';
  assert.equal(search([{ kind: 'lesson', title: '', text }], 'edge  manager')[0].match, 'edge manager');
});

test('an excerpt is plain text, cut between words', () => {
  const text = `${'before '.repeat(20)}**Needle**\n${'after '.repeat(30)}`;
  const [{ before, match, after }] = search([{ kind: 'lesson', title: '', text }], 'needle');
  assert.match(`${before}[${match}]${after}`, /^…( before)+ \[Needle\]( after)+ …$/);
});
