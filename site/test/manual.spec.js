import { serveFiles } from './file-server.js';
import { expect, freshTest, test } from './fixture.js';
import { expectAccessible, expectText, open, parts, twoVertices, write } from './page.js';

/** @import { Page } from '@playwright/test' */

/** @param {Page} page */
const manual = (page) => ({
  contents: page.getByRole('navigation', { name: 'Contents' }),
  outline: page.getByRole('navigation', { name: 'On this page' }),
  reader: page.locator('.manual-reader'),
  article: page.getByRole('article'),
  field: page.getByRole('combobox', { name: 'Search the manual' }),
  results: page.getByRole('option'),
  /** @param {string} name */
  heading: (name) => page.getByRole('article').getByRole('heading', { name, exact: true }),
});

/** @param {Page} page */
const scrollTop = (page) => manual(page).reader.evaluate((pane) => pane.scrollTop);

test('every page fits a desktop and a phone, without the engine', async ({ page }) => {
  // The engine never arrives.
  await page.route('**/*.wasm', () => {});
  await page.goto('./#/manual/differences');
  const { contents, outline, reader, article } = manual(page);
  const links = contents.locator('a');
  await expect(article.getByRole('link', { name: 'Broadcast' })).toHaveAttribute(
    'href',
    '#/course/broadcast',
  );
  const routes = await links.evaluateAll((all) => all.map((link) => link.hash));
  expect(routes.length).toBeGreaterThan(25);

  for (const [width, height] of [
    [1440, 900],
    [1280, 720],
    [360, 640],
  ]) {
    await page.setViewportSize({ width, height });
    await page.goto('./#/manual/differences');
    await expect(page).toHaveTitle(/^Where the chapter/);
    const [pane, prose, table] = await Promise.all(
      [reader, article.locator('p').first(), article.locator('table').first()].map((part) =>
        part.boundingBox(),
      ),
    );
    expect(pane.height).toBeGreaterThan(height - 140);
    expect(prose.width).toBeGreaterThan(Math.min(520, width - 56));
    expect(prose.width).toBeLessThan(700);
    expect(table.width).toBeGreaterThan(Math.min(660, width - 56));
    await expect(contents).toBeVisible({ visible: width > 360 });
    await expect(outline.getByRole('link').first()).toBeVisible({ visible: width > 360 });

    const tooWide = await reader.evaluate(async (pane, routes) => {
      const found = [];
      for (const route of routes) {
        location.hash = route;
        while (document.querySelector('.manual-contents [aria-current]').hash !== route) {
          await new Promise(requestAnimationFrame);
        }
        const prose = pane.querySelector('article');
        if (prose.scrollWidth > prose.clientWidth) found.push(route);
      }
      return found;
    }, routes);
    expect(tooWide, `at ${width} px`).toEqual([]);
  }
});

test('links reach a heading, and Back and Reload return to where the page was left', async ({ page }) => {
  await open(page, '#/manual/glossary/slow-start');
  const { contents, outline, article, heading } = manual(page);
  await expect(heading('Slow start')).toBeInViewport();
  await expect(heading('Slow start')).toBeFocused();
  await expect(page).toHaveTitle('Glossary · Biplane');
  await expect(outline.locator('[aria-current]:visible')).toHaveText('Vertex managers');

  const link = article.getByRole('link', { name: 'bucket map join' });
  await link.scrollIntoViewIfNeeded();
  const left = await scrollTop(page);
  await link.click();
  await expect(heading('Bucket map join')).toBeInViewport();
  await expect(contents.locator('[aria-current]')).toHaveText('Edge and vertex managers');
  await page.goBack();
  await expect.poll(() => scrollTop(page)).toBe(left);
  await page.reload();
  await expect.poll(() => scrollTop(page)).toBe(left);

  await page.getByRole('link', { name: 'Next Settings' }).click();
  await expect(heading('Settings')).toBeInViewport();
  await page.getByRole('link', { name: 'Previous Glossary' }).click();
  await expect(heading('Glossary')).toBeInViewport();
  await link.scrollIntoViewIfNeeded();
  await contents.getByRole('link', { name: 'Glossary' }).click();
  await expect(heading('Glossary')).toBeInViewport();

  await page.goto('./#/manual/glossary/gone');
  await expect(page.getByText('This page has no section “gone”.')).toBeInViewport();
  await page.goto('./#/manual/watermarks');
  await expect(heading('Page not found')).toBeVisible();
  await article.getByRole('link', { name: 'Watermark', exact: true }).click();
  await expect(heading('Watermark')).toBeInViewport();
});

test('search works by keyboard, loads on demand, and marks what it found', async ({ page }) => {
  const requested = [];
  page.on('request', (request) => requested.push(request.url()));
  await open(page, '#/manual/dag-file');
  const { contents, article, field, results } = manual(page);
  await expect(contents).toBeVisible();
  await expectAccessible(page);
  expect(requested.filter((url) => /search-|definitions-/.test(url))).toEqual([]);

  await page.keyboard.press('Control+k');
  await expect(field).toBeFocused();
  await page.keyboard.type('tez.grouping.min-size');
  await expect(results.first().locator('strong mark')).toHaveText('tez.grouping.min-size');
  await page.keyboard.press('ArrowDown');
  await expect(results.nth(1)).toHaveAttribute('aria-selected', 'true');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  const row = article.getByRole('row', { name: /^tez\.\s?grouping\.\s?min-size/ });
  await expect(row).toBeInViewport({ ratio: 1 });
  await expect(row.locator('mark')).toHaveText('tez.grouping.min-size');
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page);

  await field.fill('<b>qqqq');
  await expect(page.getByRole('status').filter({ hasText: /Nothing found|No exact match/ })).toBeVisible();
  await field.press('Escape');
  await expect(contents).toBeVisible();
  await expect(article.locator('mark')).toHaveCount(0);

  await page.setViewportSize({ width: 360, height: 640 });
  await parts(page).button('Contents and search').click();
  await field.fill('critical path');
  await results.first().click();
  await expect(manual(page).heading('Critical path')).toBeInViewport();
});

test('Enter opens the first result, also if the search has not loaded yet', async ({ page }) => {
  /** @type {Promise<import('@playwright/test').Route>} */
  const request = new Promise((resolve) => page.route('**/search-*', resolve));
  await open(page, '#/manual');
  const { field, heading } = manual(page);
  await field.fill('critical path');
  await field.press('Enter');
  await (await request).continue();
  await expect(heading('Critical path')).toBeInViewport();
});

test('a code block is copied, or opened beside the draft', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await open(page);
  await write(page, twoVertices(4, 5));
  const title = await page.title();
  await page.goto('./#/manual/dag-file');
  const block = page.locator('.manual-code', { hasText: 'Open in the playground' }).first();
  const code = await block.locator('code').textContent();
  await block.getByRole('button', { name: 'Copy' }).click();
  await expect(block.getByRole('button')).toHaveText('Copied');
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(code);

  await block.getByRole('link').click();
  await expectText(page).toBe(`${code}\n`);
  await page.goto('./#/');
  await expectText(page).toBe(twoVertices(4, 5));
  await expect(page).toHaveTitle(title);
});

test('the inspector and a lesson define terms and settings in place', async ({ page, context }) => {
  await open(page, '#/example/auto-parallelism');
  const { details, drawn, button, playhead } = parts(page);
  await button('Run').click();
  await expect(playhead).toBeVisible();
  await drawn('vertex:Reduce').click();
  const url = page.url();

  const term = details.getByRole('link', { name: 'parallelism', exact: true });
  await details.getByText('Tasks at the start').click();
  await term.press('Enter');
  const definition = page.getByRole('dialog', { name: 'Parallelism' });
  await expect(definition).toContainText('The number of tasks of a vertex');
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(definition).toBeHidden();
  await expect(term).toBeFocused();

  await page.emulateMedia({ colorScheme: 'dark' });
  await details
    .getByRole('link', { name: /desired-task-input-size/ })
    .first()
    .dblclick();
  const setting = page.getByRole('dialog', { name: /desired-task-input-size/ });
  await expect(setting).toContainText('Default: 104857600');
  await expect(setting).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);
  const [tab] = await Promise.all([context.waitForEvent('page'), setting.getByRole('link').click()]);
  await expect(tab.locator('tr.is-target')).toContainText('auto-parallelism wants for each task');
  await tab.close();

  // A press outside only closes the definition.
  await page.mouse.click(700, 100);
  await expect(setting).toBeHidden();
  await expect(details.getByRole('heading', { name: 'Vertex Reduce' })).toBeVisible();
  await expect(playhead).toBeVisible();
  expect(page.url()).toBe(url);

  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto('./#/course/two-planes');
  await page.getByRole('link', { name: 'edge manager', exact: true }).click();
  await expect(page.getByRole('dialog', { name: 'Edge manager' })).toBeInViewport({ ratio: 1 });
  await expect(page).toHaveURL(/two-planes$/);
});

freshTest.describe(() => {
  freshTest.use({ serviceWorkers: 'allow' });

  freshTest(
    'offline and under a prefix, the manual has its search and the pictures that were seen',
    async ({ page }) => {
      const site = await serveFiles();
      try {
        await page.goto(site.url);
        await page.waitForFunction(() => navigator.serviceWorker.controller);
        const stored = await page.evaluate(async () => {
          const requests = await (await caches.open((await caches.keys())[0])).keys();
          return requests.map(({ url }) => url);
        });
        expect(stored.filter((url) => url.endsWith('.png'))).toEqual([]);

        async function expectPictures() {
          await expect(page.getByRole('article').getByRole('img').first()).toBeAttached();
          await page.evaluate(async () => {
            for (const image of document.images) {
              image.loading = 'eager';
              await image.decode();
            }
          });
        }
        await page.goto(`${site.url}#/manual/start-learner`);
        await expectPictures();

        site.reachable = false;
        await page.reload();
        await expectPictures();
        await manual(page).field.fill('slot');
        await expect(manual(page).results.first()).toContainText('Capacity for one running task');
      } finally {
        site.close();
      }
    },
  );
});
