import { readFile } from 'node:fs/promises';
import { editor, expect, open, test, write } from './fixture.js';
import { parts } from './page.js';

/** @import { Page } from '@playwright/test' */

/**
 * @param {Page} page
 * @param {string} name
 * @param {string} text
 */
async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await parts(page).plate.dispatchEvent('drop', { dataTransfer });
}

/**
 * @param {Page} page
 * @param {string} label
 */
async function saved(page, label) {
  const download = page.waitForEvent('download');
  await parts(page).button(label).click();
  return readFile(await (await download).path(), 'utf8');
}

const TWO_INPUTS = `inputs:
  - {name: left, format: csv}
  - {name: right, text: unused}
vertices:
  - {name: A, input: left, output: copy}
`;

test('a picked file is sent once, outlives the engine, and gives an output to save', async ({ page }) => {
  const { plate, details, button } = parts(page);
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (/** @type {any} */ message) {
      const { dataset } = document.documentElement;
      if (message?.request?.startsWith('{"op":"load"')) dataset.loads = `${Number(dataset.loads ?? 0) + 1}`;
      post.call(this, message);
    };
  });
  await open(page, '#/example/wordcount');
  const chooser = page.waitForEvent('filechooser');
  await button('Use a file of your own').click();
  const buffer = Buffer.from('\ufeffkite kite\r\n', 'utf16le');
  await (await chooser).setFiles({ name: 'book.txt', mimeType: 'text/plain', buffer });
  await expect(plate).toContainText('lines reads book.txt');
  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('# typing');
  await button('Run').click();
  await expect(details.getByRole('row', { name: '0 kite 2' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-loads', '1');

  const restarted = page.waitForEvent('worker');
  await page.workers()[0].evaluate(() => postMessage({ crash: 'by a test' }));
  await restarted;
  expect(await saved(page, 'Save CSV')).toMatch(/^word,count\r?\nkite,2\r?\n$/);
  expect(JSON.parse(await saved(page, 'Save JSON Lines'))).toEqual({ word: 'kite', count: 2 });
  await expect(page.locator('html')).toHaveAttribute('data-loads', '2');

  await button('Unbind book.txt').click();
  await button('Run').click();
  await expect(details.getByRole('row', { name: /wing 4$/ })).toBeVisible();
});

test('a dropped file asks for its input, names its flaws, and a DAG file still opens', async ({ page }) => {
  const { details, problems, notices, button } = parts(page);
  await open(page);
  await drop(page, 'sales.csv', 'a,b\n');
  await expect(notices).toContainText('this DAG has no input');
  await write(page, TWO_INPUTS);
  await drop(page, 'sales.csv', 'a,b\n1,2\n3\n');
  await page.getByRole('dialog', { name: 'Which input is sales.csv?' }).getByText('left').click();
  await expect(problems).toContainText(/sales\.csv.*line 3/);
  await drop(page, 'sales.csv', 'a,b\n<img src=x>,=1+1\n');
  await button('left').click();
  await button('Run').click();
  await expect(details.getByRole('cell', { name: '<img src=x>' })).toBeVisible();
  expect(await saved(page, 'Save CSV')).toContain(',=1+1');
  expect(await saved(page, 'Save it for a spreadsheet')).toContain("'=1+1");
  await drop(page, 'dag.txt', 'vertices: [{name: Dropped, parallelism: 1}]');
  await expect(editor(page)).toContainText('Dropped');
});

test('a task shows its records, and one record lights its path', async ({ page }) => {
  const { details, drawn, button } = parts(page);
  await open(page, '#/example/wordcount');
  await button('Run').click();
  await drawn('task:Split.0').click();
  await expect(details.getByRole('group', { name: /^Read from lines/ })).toContainText('one wing above');
  const written = details.getByRole('group', { name: /^Written/ });
  await written
    .getByRole('row', { name: / wing / })
    .getByRole('button')
    .click();
  const path = details.getByRole('list', { name: 'Path of the record' });
  await expect(path.getByRole('listitem')).toHaveText([/^Split\.0/, /^Count\.\d gets it.*wing.*4/]);
  await expect(page.locator('.fig-wire.is-lit')).toHaveCount(1);
  await expect(page.locator('.fig-task.is-lit')).toHaveCount(2);
  await button('Stop following').click();
  await expect(page.locator('.fig-wire.is-lit')).toHaveCount(2);

  const numbers = Array.from({ length: 45 }, (_, i) => `n${i}`).join(' ');
  await write(
    page,
    `inputs: [{name: lines, text: ${numbers}}]
vertices:
  - {name: A, input: lines, operators: [{splitWords: line}], output: words}
  - {name: B, parallelism: 20}
edges: [{from: A, to: B, movement: scatter-gather, key: word}]`,
  );
  await button('Run').click();
  await button('Outputs').click();
  await button('Later records').click();
  await button('Later records').click();
  await expect(details.getByRole('table', { name: 'Records 40 to 44' })).toContainText('n44');
  await drawn('task:A.0').click();
  await written.getByRole('button', { name: 'Follow record 3' }).click();
  await expect(page.locator('.fig-matrix .fig-trail')).toHaveAttribute('d', /^M[^M]+$/);
});

test('a run that loses partitions says so', async ({ page }) => {
  const { timeline, button } = parts(page);
  await open(page);
  await write(
    page,
    `vertices:
  - {name: A, parallelism: 4, outputBytes: 1kB}
  - {name: B, parallelism: 8, settings: {tez.shuffle-vertex-manager.enable.auto-parallel: true}}
  - {name: C, parallelism: 1, outputBytes: 1kB}
  - {name: D}
edges:
  - {from: A, to: B, movement: scatter-gather}
  - {from: B, to: D, movement: one-to-one}
  - {from: C, to: D, movement: scatter-gather}
`,
  );
  await button('Run').click();
  await expect(timeline.getByRole('list', { name: 'Problems of the run' })).toContainText(/partitions/);
});
