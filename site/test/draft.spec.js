import { expect, test } from './fixture.js';
import { editor, open, openWithText, parts, twoVertices, write } from './page.js';

test('the draft survives a reload, edits to examples and another tab', async ({ page, context }) => {
  const { planPanel, wires } = parts(page);
  await openWithText(page, twoVertices(5, 2));
  await page.reload();
  await expect(wires).toHaveCount(10);

  for (const name of ['movements', 'wordcount', 'slow-sink']) {
    await page.goto(`./#/example/${name}`);
    await expect(wires).not.toHaveCount(10);
    await write(page, twoVertices(1, 1));
    await expect(wires).toHaveCount(1);
    await page.goBack();
    await expect(wires).toHaveCount(10);
  }

  const other = await context.newPage();
  await openWithText(other, twoVertices(6, 2));
  await expect(wires).toHaveCount(12);

  // Each text opens at its top.
  await page.setViewportSize({ width: 1280, height: 480 });
  await page.goto('./#/example/hive-reducers');
  await expect(planPanel).toContainText('Why 45 reducers?');
  const scroller = page.locator('.cm-scroller');
  await scroller.evaluate((view) => view.scrollTo(0, 40));
  await expect(scroller).toHaveJSProperty('scrollTop', 40);
  await page.goto('./#/example/joins');
  await expect(planPanel).toContainText('Broadcast the small side');
  await expect(scroller).toHaveJSProperty('scrollTop', 0);
});

test('a damaged draft gives a message and is not destroyed', async ({ page }) => {
  const damaged = '{"version":1,"text":"vertices: [{name: Prec';
  await page.addInitScript((value) => localStorage.setItem('biplane.sheet.draft', value), damaged);
  await open(page);
  await expect(parts(page).notices).toContainText('damaged');
  await write(page, twoVertices(5, 2));
  expect(await page.evaluate(() => Object.values(localStorage))).toContain(damaged);
});

test('a newer release’s draft gives a message and stays as it is', async ({ page }) => {
  const newer = '{"version":2,"lines":[]}';
  await page.addInitScript((value) => localStorage.setItem('biplane.sheet.draft', value), newer);
  await open(page);
  await expect(parts(page).notices).toContainText('comes from a newer Biplane');
  await write(page, twoVertices(5, 2));
  await expect(parts(page).notices).toContainText('not saved');
  expect(await page.evaluate(() => localStorage.getItem('biplane.sheet.draft'))).toBe(newer);
});

test('full storage gives a message, and keeps both the text and what was saved', async ({ page }) => {
  const { notices, wires } = parts(page);
  await openWithText(page, twoVertices(5, 2));
  await page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size >>= 1) {
      try {
        localStorage.setItem(`${size}`, 'x'.repeat(size));
      } catch {
        // The next, smaller piece may fit.
      }
    }
  });
  await write(page, `${twoVertices(6, 2)}# ${'long '.repeat(20)}`);
  await expect(notices).toContainText('storage is full');
  await expect(wires).toHaveCount(12);

  // Another document that can be saved leaves the warning in place.
  await page.evaluate(() => localStorage.removeItem(`${1 << 22}`));
  await page.goto('./#/example/union');
  await expect(editor(page)).toContainText('groups');
  await write(page, twoVertices(2, 2));
  await expect(wires).toHaveCount(4);
  expect(await page.evaluate(() => localStorage['biplane.sheet.example/union'])).toBeTruthy();
  await expect(notices).toContainText('storage is full');
  await page.goto('./#/');
  await page.reload();
  await expect(editor(page)).toContainText('parallelism: 5');
});
