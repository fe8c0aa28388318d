import { editor, expect, open, test, write } from './fixture.js';
import { pair, parts } from './page.js';

/** @import { Page } from '@playwright/test' */

const PNG = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 0x0d, 0xff, 0xfe];

/**
 * @param {Page} page
 * @param {string} name
 * @param {Buffer} buffer
 */
async function choose(page, name, buffer) {
  const chooser = page.waitForEvent('filechooser');
  await parts(page).button('Open').click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

/** @param {Page} page */
async function dropPicture(page) {
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], 'picture.png'));
    return transfer;
  }, PNG);
  await editor(page).dispatchEvent('drop', { dataTransfer });
}

/** @type {[string, (page: Page) => Promise<void>, RegExp][]} */
const MISTAKES = [
  ['an empty file', (page) => write(page, ''), /empty/],
  [
    'broken YAML',
    (page) => write(page, 'vertices:\n  - {name: A, parallelism: 3\nedges: ['),
    /is not closed.*line 2/,
  ],
  ['a cycle', (page) => write(page, `${pair(3, 2)}  - {from: B, to: A, movement: broadcast}\n`), /cycle/],
  ['a one-to-one mismatch', (page) => write(page, pair(3, 2, 'one-to-one')), /equal task counts.*Tez says/],
  ['an opened binary file', (page) => choose(page, 'picture.png', Buffer.from(PNG)), /binary|not text/],
  ['a dropped binary file', dropPicture, /binary|not text/],
];

for (const [name, make, message] of MISTAKES) {
  test(`${name} gets a message, and the last good plan stays`, async ({ page }) => {
    const { plate, problems, wires, button } = parts(page);
    await open(page);
    await write(page, pair(4, 2));
    await expect(wires).toHaveCount(8);
    await make(page);
    await expect(problems).toContainText(message);
    await expect(plate).toContainText('Out of date');
    await expect(wires).toHaveCount(8);
    await expect(button('Run')).toBeDisabled();
  });
}

test('a quick fix mends the text', async ({ page }) => {
  const { plate, problems, wires } = parts(page);
  await open(page);
  await write(page, pair(3, 2, 'one-to-one'));
  await expect(page.locator('.cm-lintRange-error').first()).toBeVisible();
  await problems.getByRole('button', { name: /Set B to 3/ }).press('Enter');
  await expect(wires).toHaveCount(3);
  await expect(page.getByRole('region', { name: 'Text', exact: true })).toBeFocused();
  await expect(plate).not.toContainText('Out of date');
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
});

test('a file from Windows opens over the draft, and its edits are there after a reload', async ({ page }) => {
  const { wires } = parts(page);
  await open(page);
  await choose(page, '50% a+b.yaml', Buffer.from(`\ufeff${pair(5, 2).replaceAll('\n', '\r\n')}`, 'utf16le'));
  await expect(wires).toHaveCount(10);
  await parts(page).drawn('vertex:B').locator('.fig-stepper').last().click();
  await expect(wires).toHaveCount(15);
  await page.reload();
  await expect(wires).toHaveCount(15);
  await page.getByRole('link', { name: 'Back to your draft' }).click();
  await expect(wires).toHaveCount(6);
});
