// Nothing replaces a person's text without keeping a copy or asking.

import { expect, test } from './fixture.js';
import { chooseFile, expectText, open, openWithText, parts, shareLink, twoVertices, write } from './page.js';

/** @import { Page } from '@playwright/test' */

/** The saved texts by id, read as the first release reads them. @param {Page} page */
const saved = (page) =>
  page.evaluate(() =>
    Object.fromEntries(
      Object.entries(localStorage)
        .filter(([key, value]) => key.startsWith('biplane.sheet.') && JSON.parse(value).version === 1)
        .map(([key, value]) => [key.slice('biplane.sheet.'.length), JSON.parse(value).text]),
    ),
  );

test('opening a file again keeps a copy of its edits, and only of edits', async ({ page }) => {
  const { button, notices } = parts(page);
  const [first, second, edited] = [4, 5, 6].map((tasks) => twoVertices(tasks, 2));
  /** @param {string} text */
  async function openFile(text) {
    await chooseFile(button('Open'), 'my.yaml', Buffer.from(text));
    await expectText(page).toBe(text);
  }
  await open(page);
  await openFile(first);
  await page.reload();
  await openFile(second);
  expect(await saved(page)).toEqual({ 'file/my.yaml': second });

  await write(page, edited);
  await page.goto('./#/');
  await openFile(second);
  await expect(notices).toContainText('kept as “my (copy).yaml”');
  await page.goto('./#/examples');
  await page.reload();
  await page.getByRole('link', { name: 'my (copy).yaml' }).click();
  await expectText(page).toBe(edited);
  expect(await saved(page)).toEqual({ 'file/my.yaml': second, 'file/my (copy).yaml': edited });
});

test('Reset and “Put it back” keep a copy, and ask if they cannot', async ({ page }) => {
  const { button, wires } = parts(page);
  const [four, five] = [twoVertices(4, 2), twoVertices(5, 2)];
  await openWithText(page, four);
  for (const text of [four, five, four]) {
    await write(page, text);
    await button('Reset').click();
    await expect(wires).toHaveCount(6);
  }
  await button('Open the copy').click();
  await expectText(page).toBe(four);
  const copies = { 'file/A, B (copy).yaml': four, 'file/A, B (copy 2).yaml': five };
  expect(await saved(page)).toEqual({ ...copies, draft: expect.any(String) });

  await page.goto('./#/example/union');
  await write(page, `name: Old\n${four}`);
  await page.goto('./#/examples');
  await page
    .getByRole('button', { name: /^Remove / })
    .first()
    .click();
  await page.goto('./#/example/union');
  await write(page, `name: New\n${five}`);
  await button('Put it back').click();
  await expectText(page).toContain('Old');
  await button('Reset').click();
  expect(Object.keys(await saved(page)).sort()).toEqual(
    [...Object.keys(copies), 'draft', 'file/New (copy).yaml', 'file/Old (copy).yaml'].sort(),
  );

  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await write(page, five);
  page.once('dialog', (dialog) => dialog.dismiss());
  await button('Reset').click();
  await expectText(page).toBe(five);
  page.once('dialog', (dialog) => dialog.accept());
  await button('Reset').click();
  await expectText(page).toContain('groups');
});

test('an edited link is listed by name, and its original has its selection and playhead', async ({
  page,
}) => {
  const { button, drawn, playhead, notices } = parts(page);
  await openWithText(page, `name: Daily sales\n${twoVertices(4, 2)}`);
  await button('Run').click();
  await playhead.fill('1200');
  await drawn('task:A.3').click();
  const link = await shareLink(page);
  await button('Close').first().press('Escape');
  await page.goto(link);
  await expect(page.getByRole('heading', { name: 'From a link' })).toBeVisible();
  const edited = `name: Weekly sales\n${twoVertices(2, 2)}`;
  await write(page, edited);
  await page.evaluate(() =>
    localStorage.setItem('biplane.sheet.link/6f0aq0', '{"version":1,"text":"name: Older"}'),
  );
  await page.goto('./#/examples');
  await expect(page.getByRole('listitem').filter({ hasText: 'Weekly sales' })).toContainText(
    /Edited link, .*\d:\d\d/,
  );
  await expect(page.getByRole('link', { name: 'Older' })).toBeVisible();

  await page.goto(link);
  await expect(notices).toContainText('your copy');
  await button('Show the original').click();
  await expect(drawn('task:A.3')).toHaveClass(/is-selected/);
  await expect(playhead).toHaveValue('1200');
  const texts = await saved(page);
  expect(Object.keys(texts).sort()).toEqual(['draft', 'file/Weekly sales (copy).yaml', 'link/6f0aq0']);
  expect(texts['file/Weekly sales (copy).yaml']).toBe(edited);
});

test('the first edit asks for persistent storage once, unless the browser would prompt', async ({ page }) => {
  await page.addInitScript(() => {
    globalThis.requests = 0;
    navigator.storage.persist = async () => ++globalThis.requests > 0;
  });
  const requests = () => page.evaluate(() => globalThis.requests);
  await open(page, '#/example/union');
  expect(await requests()).toBe(0);
  await page.evaluate(() =>
    Object.defineProperty(navigator, 'userAgent', { value: 'Firefox/121.0', configurable: true }),
  );
  await write(page, twoVertices(4, 2));
  expect(await requests()).toBe(0);
  await page.evaluate(() => delete navigator.userAgent);
  await write(page, twoVertices(5, 2));
  await write(page, twoVertices(6, 2));
  expect(await requests()).toBe(1);
});
