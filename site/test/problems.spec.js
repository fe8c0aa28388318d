import { expect, test } from './fixture.js';
import { chooseFile, dropFile, editor, open, openWithText, parts, twoVertices, write } from './page.js';

/** @import { Page } from '@playwright/test' */

const PNG = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0, 0x0d, 0xff, 0xfe]);

/** @type {(page: Page, name: string, content: Buffer) => Promise<void>} */
const openFile = (page, name, content) => chooseFile(parts(page).button('Open'), name, content);

/** @type {[string, (page: Page) => Promise<void>, RegExp][]} */
const MISTAKES = [
  ['an empty file', (page) => write(page, ''), /empty/],
  [
    'broken YAML',
    (page) => write(page, 'vertices:\n  - {name: A, parallelism: 3\nedges: ['),
    /is not closed.*line 2/,
  ],
  [
    'a cycle',
    (page) => write(page, `${twoVertices(3, 2)}  - {from: B, to: A, movement: broadcast}\n`),
    /cycle/,
  ],
  [
    'a one-to-one mismatch',
    (page) => write(page, twoVertices(3, 2, 'one-to-one')),
    /equal task counts.*Tez says/,
  ],
];

for (const [name, make, message] of MISTAKES) {
  test(`${name} gets a message, and the last good plan stays`, async ({ page }) => {
    const { planPanel, problems, wires, button } = parts(page);
    await openWithText(page, twoVertices(4, 2));
    await expect(wires).toHaveCount(8);
    await make(page);
    await expect(problems).toContainText(message);
    await expect(planPanel).toContainText('Out of date');
    await expect(wires).toHaveCount(8);
    await expect(button('Run')).toBeDisabled();
  });
}

test('a binary file gets a message and no other document’s plan, and the draft is kept', async ({ page }) => {
  const { problems, wires, button } = parts(page);
  await openWithText(page, twoVertices(4, 2));
  for (const give of [
    () => openFile(page, 'opened.png', PNG),
    () => dropFile(editor(page), 'dropped.png', PNG),
  ]) {
    await give();
    await expect(problems).toContainText(/binary|not text/);
    await expect(wires).toHaveCount(0);
    await expect(button('Run')).toBeDisabled();
    await page.getByRole('link', { name: 'Back to your draft' }).click();
    await expect(wires).toHaveCount(8);
  }
});

test('a quick fix corrects the text', async ({ page }) => {
  const { planPanel, problems, wires } = parts(page);
  await openWithText(page, twoVertices(3, 2, 'one-to-one'));
  await expect(page.locator('.cm-lintRange-error').first()).toBeVisible();
  await problems.getByRole('button', { name: /Set B to 3/ }).press('Enter');
  await expect(wires).toHaveCount(3);
  await expect(page.getByRole('region', { name: 'Text', exact: true })).toBeFocused();
  await expect(planPanel).not.toContainText('Out of date');
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
});

test('a UTF-16 file opens without replacing the draft, and its edits survive a reload', async ({ page }) => {
  const { wires } = parts(page);
  await open(page);
  const text = `\ufeff${twoVertices(5, 2).replaceAll('\n', '\r\n')}`;
  await openFile(page, '50% a+b.yaml', Buffer.from(text, 'utf16le'));
  await expect(wires).toHaveCount(10);
  await parts(page).drawn('vertex:B').locator('.fig-stepper').last().click();
  await expect(wires).toHaveCount(15);
  await page.reload();
  await expect(wires).toHaveCount(15);
  await page.getByRole('link', { name: 'Back to your draft' }).click();
  await expect(wires).toHaveCount(6);
});
