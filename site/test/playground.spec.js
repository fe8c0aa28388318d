import { serveFiles } from './file-server.js';
import { expect, freshTest, test } from './fixture.js';
import { editor, expectAccessible, open, openWithText, PHONE, parts, twoVertices, write } from './page.js';

freshTest('the default figure appears before the engine has loaded', async ({ page }) => {
  const { planPanel, wires } = parts(page);
  await page.route('**/*.wasm', () => {});
  await page.goto('./');
  await expect(planPanel).toContainText('Tez makes 6 connections.');
  await expect(wires).toHaveCount(6);
  await expect(page.getByRole('link', { name: 'Start lesson 1' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-engine', 'loading');
});

freshTest('the site works under a path prefix, and requests nothing outside it', async ({ page }) => {
  const site = await serveFiles();
  const requested = [];
  page.context().on('request', (request) => requested.push(request.url()));
  await page.goto(site.url);
  await write(page, twoVertices(4, 5));
  await expect(parts(page).wires).toHaveCount(20);
  expect(requested.filter((url) => !url.startsWith(site.url))).toEqual([]);
  site.close();
});

test('editing changes tasks and routes', async ({ page }) => {
  const { planPanel, wires, drawn } = parts(page);
  await openWithText(page, twoVertices(4, 4));
  await expect(planPanel).toContainText('16 connections');
  await expect(drawn('task:B.3')).toBeVisible();
  await expect(wires).toHaveCount(16);
  await write(page, twoVertices(4, 4, 'one-to-one'));
  await expect(wires).toHaveCount(4);
});

test('a stepper edits the text, keeps its comments and shares its undo', async ({ page }) => {
  const { wires, drawn, button } = parts(page);
  await openWithText(page, twoVertices(4, 2));
  await expect(wires).toHaveCount(8);
  await drawn('vertex:B').locator('.fig-stepper').last().click();
  await expect(editor(page)).toContainText('{name: B, parallelism: 3} # reads');
  await expect(wires).toHaveCount(12);
  await editor(page).press('ControlOrMeta+z');
  await expect(wires).toHaveCount(8);
  await button('Undo').click();
  await expect(wires).toHaveCount(6);
});

test('hovering over the text highlights the figure, and the reverse', async ({ page }) => {
  const { drawn, details } = parts(page);
  await openWithText(page, twoVertices(4, 2));
  await drawn('task:A.3').hover();
  await expect(page.locator('.cm-hovered')).toHaveText('{name: A, parallelism: 4}');
  await editor(page).getByText('movement').hover();
  await expect(drawn('edge:0')).toHaveClass(/is-focus/);
  await editor(page).getByText('movement').click();
  await expect(details.getByRole('heading')).toHaveText('Edge A → B');
  await expect(details.locator('details[open]')).toContainText(/Connections 8 Why this number\?.*4.*2.*8/);
});

test('a selected task shows its TaskSpec, which follows the text', async ({ page }) => {
  const { drawn, details } = parts(page);
  const input = details.getByRole('group', { name: 'InputSpec from A' });
  await open(page);
  await drawn('task:B.1').click();
  await expect(input).toContainText('B.1 reads output 1 of A.0–A.2');
  await expect(input).toContainText('physicalEdgeCount 3');
  await input.getByText('Why this number?').click();
  await expect(input.getByRole('listitem').first()).toBeVisible();
  await write(page, twoVertices(7, 2));
  await expect(input).toContainText('physicalEdgeCount 7');
});

test('huge counts are exact, and any task can be reached', async ({ page }) => {
  const { details, button } = parts(page);
  await openWithText(page, twoVertices(2147483647, 2147483647));
  await button('Details').click();
  await expect(details).toContainText('Connections 4,611,686,014,132,420,609');
  await details.getByLabel('Vertex of the task').selectOption({ label: 'B' });
  await details.getByLabel('Go to task').fill('2,147,483,647');
  await button('Go').click();
  await expect(details).toContainText('numbered 0 to 2,147,483,646');
  await details.getByLabel('Go to task').fill('2000000000');
  await button('Go').click();
  await expect(details).toContainText('B.2000000000 reads output 2000000000 of A.0–A.2147483646');
});

test('Run draws a timeline with a playhead, and an edit marks it out of date', async ({ page }) => {
  const { timeline, details, button } = parts(page);
  const events = timeline.getByRole('listitem');
  await open(page);
  await button('Run').click();
  await expect(timeline).toContainText('SUCCEEDED');
  await expect(timeline).toContainText('0 s simulated');
  await expect(timeline.locator('.bar')).toHaveCount(5);
  await button('Log').click();
  await expect(events.first()).toContainText(/^0 s/);
  await button('Lanes').click();
  await timeline.locator('.bar[title^="B.1"]').click();
  await expect(details).toContainText('TaskSpec B.1');

  await write(page, twoVertices(500, 2));
  await expect(timeline).toContainText('Out of date');
  await button('Run').click();
  await expect(timeline.locator('.profile')).toHaveCount(1);
  await expect(timeline.locator('.bar')).toHaveCount(2);
});

test('a failed run shows its decisions and its cause', async ({ page }) => {
  const { timeline, button } = parts(page);
  await openWithText(page, `${twoVertices(3, 2)}faults:\n  - {vertex: A, task: 1, fail: 4}\n`);
  await button('Run').click();
  await expect(timeline).toContainText('FAILED');
  await timeline.getByRole('slider', { name: 'Playhead' }).press('End');
  await expect(timeline.locator('.bar[data-phase="failed"]')).toHaveCount(4);
  await expect(timeline.getByRole('list', { name: 'Problems of the run' })).toContainText('A.1');
  await button('Log').click();
  await timeline.getByLabel('Only decisions').check();
  await expect(timeline.getByRole('list', { name: 'Decisions' })).toContainText('A.1');
});

test('markup in names is shown as text', async ({ page }) => {
  const { planPanel, details, timeline, problems, button } = parts(page);
  const [from, to] = ['<img src=x onerror=alert(1)>', `"引用" 😀 </svg>'`];
  const vertices = [from, to].map((name) => ({ name, parallelism: 2 }));
  await openWithText(
    page,
    JSON.stringify({ name: from, vertices, edges: [{ from, to, movement: 'broadcast' }] }),
  );
  await expect(planPanel).toContainText(from);
  await button('Details').click();
  await button('Go').click();
  await expect(details).toContainText(`OutputSpec to ${to}`);
  await button('Run').click();
  await button('Log').click();
  await expect(timeline.getByRole('listitem').filter({ hasText: from }).first()).toBeVisible();
  await write(page, JSON.stringify({ vertices, edges: [{ from, to: '<img>', movement: 'broadcast' }] }));
  await expect(problems).toContainText('<img>');
  // The underline comes after a character of two UTF-16 units.
  await expect(page.locator('.cm-lintRange-error')).toHaveText('"<img>"');
  await expect(page.locator('img[src]')).toHaveCount(0);
});

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  test(`a ${colorScheme} desktop is accessible`, async ({ page }) => {
    const { drawn, problems, button } = parts(page);
    await page.emulateMedia({ colorScheme });
    await open(page);
    await drawn('task:B.1').click();
    await page.getByText('The figure as a table').click();
    await button('Run').click();
    await button('Log').click();
    await expectAccessible(page);
    await write(page, twoVertices(3, 2, 'one-to-one'));
    await expect(problems).toBeVisible();
    await expectAccessible(page);
  });

  test(`a ${colorScheme} phone is accessible, and never scrolls sideways`, async ({ page }) => {
    const { details, timeline, button } = parts(page);
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(PHONE);
    await open(page);
    await expectAccessible(page);
    await button('Run').click();
    for (const [tab, panel] of /** @type {const} */ ([
      ['Timeline', timeline],
      ['Text', editor(page)],
      ['Details', details],
    ])) {
      await expect(panel).toBeHidden();
      await button(tab).click();
      await expect(panel).toBeInViewport();
      await expectAccessible(page);
      const tooWide = () =>
        [...document.querySelectorAll('html, .pane, section')]
          .filter((e) => e.scrollWidth > e.clientWidth)
          .map((e) => e.className);
      expect(await page.evaluate(tooWide)).toEqual([]);
    }
  });
}
