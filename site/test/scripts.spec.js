import { expect, test } from './fixture.js';
import { editor, expectAccessible, openWithText, parts, write } from './page.js';

/**
 * A scatter-gather of 3 × 2 whose `route` has the given body, from line 12 on.
 * @param {string[]} body
 */
const routed = (...body) => `vertices: [{name: A, parallelism: 3}, {name: B, parallelism: 2}]
edges:
  - from: A
    to: B
    movement: custom
    router:
      script: |
        def outputs(edge, source): return edge.destinations
        def inputs(edge, destination): return edge.sources
        def blame(edge, destination, input): return input
        def route(edge, source, output, destination):
${body.map((line) => `            ${line}`).join('\n')}`;

const CORRECT_ROUTE = 'return source if output == destination else None';

test('editing a script redraws the edge and shows the smallest failing case', async ({ page }) => {
  const { details, drawn, wires } = parts(page);
  await openWithText(page, routed(CORRECT_ROUTE));
  await drawn('edge:0').getByText('custom').click();
  await expect(details.getByRole('group', { name: 'Edge manager check passed' })).toContainText('64 pairs');
  await expect(wires).toHaveCount(6);

  await editor(page).press('ControlOrMeta+End');
  for (const _ of 'else None') await page.keyboard.press('Backspace');
  await page.keyboard.type('and source < 2 else None');
  await expect(wires).toHaveCount(4);
  await expect(details.getByRole('list', { name: 'Smallest failing cases' })).toContainText(
    'With 3 sources and 1 destination',
  );
  await expectAccessible(page);
});

test('a script’s error is underlined at its line', async ({ page }) => {
  const { problems } = parts(page);
  await openWithText(page, routed('x = 1', 'return x // 0'));
  await expect(problems).toContainText('division by zero');
  await expect(problems.getByRole('button', { name: 'line 13' }).first()).toBeVisible();
  await expect(page.locator('.cm-line:has(.cm-lintRange)')).toHaveText(/^\s*return x \/\/ 0$/);
});

/** @type {[string, string[], RegExp][]} */
const RUNAWAYS = [
  ['an endless loop', ['for i in range(1000000):', '    for j in range(1000000): pass'], /steps/],
  ['deep recursion', ['return route(edge, source, output, destination)'], /recurs|itself/],
  ['a huge allocation', ['return len([0] * 900000000)'], /huge|large|memory/],
  ['a value that doubles', ['s = "x"', 'for i in range(60): s += s'], /huge|large|memory/],
];

for (const [name, body, message] of RUNAWAYS) {
  test(`${name} in a script ends in a message, and the text is kept`, async ({ page }) => {
    const { problems, notices, wires } = parts(page);
    await openWithText(page, routed(...body));
    await expect(problems).toContainText(message);
    await expect(notices).toBeEmpty();
    await expect(editor(page)).toContainText(body[0]);

    await write(page, routed(CORRECT_ROUTE).replace('parallelism: 3', 'parallelism: 4'));
    await expect(wires).toHaveCount(8);
  });
}
