import assert from 'node:assert/strict';
import test from 'node:test';
import { chunksOf } from './chunks.js';

test('a script needs its transitive static imports, but not its dynamic ones', () => {
  const needs = (path) => ({ path, kind: 'import-statement' });
  const outputs = {
    app: { entryPoint: 'app.js', imports: [needs('views'), { path: 'course', kind: 'dynamic-import' }] },
    views: { imports: [needs('state')] },
    state: { imports: [needs('views')] },
    course: { entryPoint: 'lazy:course.js', imports: [needs('markdown'), needs('state')] },
    markdown: { imports: [] },
  };
  assert.deepEqual(chunksOf(outputs, 'app.js'), ['app', 'views', 'state']);
  assert.deepEqual(chunksOf(outputs, 'course.js'), ['course', 'markdown', 'state', 'views']);
});
