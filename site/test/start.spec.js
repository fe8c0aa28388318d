// The page that the build draws, and what becomes of it as the scripts arrive.

import { editor, expect, open, test, write } from './fixture.js';
import { pair, parts } from './page.js';

/** Keeps some files from arriving until the returned function is called. */
async function holdBack(page, pattern) {
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route(pattern, (route) => released.then(() => route.continue()));
  return release;
}

const shown = (page, selector) => page.locator(selector).filter({ visible: true });

const places = (page) =>
  shown(page, '.fig-box, .caption, button, a').evaluateAll((all) =>
    all.map((element) => element.getBoundingClientRect()).flatMap(({ x, y, width }) => [x, y, width]),
  );

test('the figure is there before any script has run, just where the script draws it', async ({
  page,
  browser,
}) => {
  const still = await browser.newPage({ javaScriptEnabled: false });
  await open(page);
  await still.goto(page.url());
  await expect(shown(still, '.fig-task')).toHaveCount(5);
  await expect(shown(still, '.fig svg').locator('.fig-wire')).toHaveCount(6);
  // The note that scripts are needed takes its room from the panels.
  await still.locator('noscript').evaluate((note) => note.remove());

  for (const width of [360, 545, 570, 1000, 1440, 2400]) {
    await Promise.all([still, page].map((each) => each.setViewportSize({ width, height: 900 })));
    const expected = await places(still);
    await expect(async () => {
      const actual = await places(page);
      expect(actual).toHaveLength(expected.length);
      const furthest = Math.max(...actual.map((n, i) => Math.abs(n - expected[i])));
      expect(furthest, `at a width of ${width}`).toBeLessThanOrEqual(1);
    }).toPass({ timeout: 15_000 });
  }
  await still.close();
});

test('a press before the scripts is answered, and can be undone once the editor arrives', async ({
  page,
}) => {
  const { wires, button } = parts(page);
  const releaseApp = await holdBack(page, '**/app-*.js');
  const releaseEditor = await holdBack(page, '**/view-*.js');
  await page.goto('./', { waitUntil: 'commit' });
  await shown(page, '.fig-stepper').last().click();
  await expect(page.locator('.plate')).toHaveCSS('cursor', 'progress');
  await button('Run').focus();

  releaseApp();
  await expect(wires).toHaveCount(9);
  await expect(page.locator('.fig svg')).toHaveCount(1);
  await expect(button('Run')).toBeFocused();
  await expect(page.locator('.plate')).not.toHaveCSS('cursor', 'progress');

  releaseEditor();
  await button('Undo').click();
  await expect(wires).toHaveCount(6);
});

test('a visit that opens on something else never sees the opening figure', async ({ page }) => {
  const { plate, wires } = parts(page);
  const release = await holdBack(page, '**/app-*.js');
  await page.goto('./', { waitUntil: 'commit' });
  await shown(page, '.examples a').nth(1).click();
  await expect(shown(page, '.fig svg')).toHaveCount(0);
  release();
  await expect(page.getByRole('heading', { name: 'Example', exact: true })).toBeVisible();
  await page.getByRole('link', { name: 'Back to your draft' }).click();
  await write(page, pair(5, 4));
  await expect(wires).toHaveCount(20);

  const releaseAgain = await holdBack(page, '**/app-*.js');
  await page.reload({ waitUntil: 'commit' });
  await expect(page.locator('.caption')).toBeAttached();
  await expect(plate).toBeHidden();
  releaseAgain();
  await expect(wires).toHaveCount(20);
});

test('a window too low for any still gets its figure from the script', async ({ page }) => {
  await page.setViewportSize({ width: 740, height: 360 });
  await open(page);
  await expect(parts(page).wires).toHaveCount(6);
  await expect(page.locator('.fig-help')).toHaveCount(1);
});

test('the first screen loads no script but those that its budget weighs', async ({ page }) => {
  const scripts = [];
  page.on('request', (request) => scripts.push(...(request.url().match(/[^/]+\.js$/) ?? [])));
  await open(page);
  await expect(editor(page)).toBeVisible();
  const [start, ...others] = scripts;
  const named = await (await page.request.get(start)).text();
  expect(others.length).toBeGreaterThan(2);
  expect(others.filter((name) => !named.includes(name))).toEqual([]);
});

test('a script that fails to load says so', async ({ page, errors }) => {
  for (const [script, message] of [
    ['view', 'The editor could not be loaded.'],
    ['app', 'Biplane could not be loaded.'],
  ]) {
    await page.route(`**/${script}-*.js`, (route) => route.abort());
    await page.goto('./');
    await expect(page.getByRole('alert')).toContainText(message);
  }
  expect(errors.splice(0).filter((error) => !error.includes('ERR_FAILED'))).toEqual([]);
});
