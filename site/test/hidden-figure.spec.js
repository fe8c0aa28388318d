import { expect, test } from './fixture.js';
import { download, dropFile, open, openWithText, PHONE, parts } from './page.js';

const TWO_INPUTS = `inputs: [{name: left, format: csv}, {name: right, text: unused}]
vertices: [{name: A, input: left, output: copy}]`;

test('a data file gets a visible question or a message, whatever is on screen', async ({ page }) => {
  const { notices, button } = parts(page);
  await openWithText(page, TWO_INPUTS);
  await page.setViewportSize(PHONE);
  await page.getByRole('button', { name: /^Text/ }).click();
  await dropFile(page.getByRole('main'), 'sales.csv', 'a,b\n1,2\n');
  await button('Cancel').click();

  await page.goto('./#/examples');
  await dropFile(page.getByRole('main'), 'sales.csv', 'a,b\n1,2\n');
  await expect(notices).toContainText('Open the DAG that reads them first.');
});

test('a figure that was never shown is exported whole, and Share closes with its screen', async ({
  page,
}) => {
  const { button } = parts(page);
  await page.setViewportSize(PHONE);
  await open(page, '#/job/example/hive-reducers');
  await expect(page.getByRole('table', { name: 'Vertices' })).toBeVisible();
  await button('Share').click();
  const { text } = await download(button('SVG'));
  expect(Number(/<svg[^>]* height="(\d+)"/.exec(text)?.[1])).toBeGreaterThan(150);
  await page.mouse.click(2, 2);
  await expect(page.getByRole('dialog')).toHaveCount(0);

  await page.goto('./#/examples');
  await button('Share').click();
  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('every run leaves the split view for the figure', async ({ page }) => {
  const { button } = parts(page);
  await open(page, '#/example/hive-mappers');
  for (let runs = 0; runs < 2; runs++) {
    await button('Splits').click();
    await button('Run').click();
    await expect(button('Plan')).toHaveAttribute('aria-pressed', 'true');
  }
});
