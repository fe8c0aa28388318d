import assert from 'node:assert/strict';
import { test } from 'node:test';
import { linkTerms } from './link-terms.js';

const PHRASES = { edge: 'edge', 'edge manager': 'edge-manager', router: 'edge-manager', task: 'task' };

/** Shows each term as [text](anchor). */
const linked = (html) =>
  linkTerms(html, PHRASES).replace(
    /<a class="term" href="#\/manual\/glossary\/([^"]+)".*?>(.*?)<\/a>/gs,
    '[$2]($1)',
  );

test('links the first use of each entry, in any case, in the plural and across lines', () => {
  assert.equal(
    linked(
      '<p>Edge\nmanagers, an edge manager, a router.</p><p><strong>Tasks</strong> of an edge, a task.</p>',
    ),
    '<p>[Edge\nmanagers](edge-manager), an edge manager, a router.</p><p><strong>[Tasks](task)</strong> of an [edge](edge), a task.</p>',
  );
});

test('leaves out code, headings, links, attributes and parts of other words', () => {
  const unlinked =
    '<h2>Task</h2><pre><code>task</code></pre><a href="task"><em>task</em></a> in-edge, TaskSpec, a.task, task.id';
  assert.equal(
    linked(`${unlinked} <em title="edge">task</em>`),
    `${unlinked} <em title="edge">[task](task)</em>`,
  );
});
