import { expect, test } from './fixture.js';
import {
  chooseFile,
  download,
  dropFile,
  editor,
  open,
  openWithText,
  parts,
  shareLink,
  write,
} from './page.js';

const TWO_INPUTS = `inputs:
  - {name: left, format: csv}
  - {name: right, text: unused}
vertices:
  - {name: A, input: left, output: copy}
`;

test('a chosen file is sent once, survives a restart, and its output can be saved', async ({ page }) => {
  const { planPanel, details, button } = parts(page);
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (/** @type {any} */ message) {
      const { dataset } = document.documentElement;
      if (message?.request?.startsWith('{"op":"load"')) dataset.loads = `${Number(dataset.loads ?? 0) + 1}`;
      post.call(this, message);
    };
  });
  await open(page, '#/example/wordcount');
  const book = Buffer.from('\ufeffkite kite\r\n', 'utf16le');
  await chooseFile(button('Use a file of your own'), 'book.txt', book);
  await expect(planPanel).toContainText('lines reads book.txt');
  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('# typing');
  await button('Run').click();
  await button('Outputs').click();
  await expect(details.getByRole('row', { name: '0 kite 2' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('data-loads', '1');

  const restarted = page.waitForEvent('worker');
  await page.workers()[0].evaluate(() => postMessage({ crash: 'by a test' }));
  await restarted;
  expect((await download(button('Save CSV'))).text).toMatch(/^word,count\r?\nkite,2\r?\n$/);
  expect(JSON.parse((await download(button('Save JSON Lines'))).text)).toEqual({ word: 'kite', count: 2 });
  await expect(page.locator('html')).toHaveAttribute('data-loads', '2');

  await button('Unbind book.txt').click();
  await button('Run').click();
  await expect(details.getByRole('row', { name: /wing 4$/ })).toBeVisible();
});

test('a dropped data file is bound to an input and checked, and a DAG file opens', async ({ page }) => {
  const { planPanel, details, problems, notices, button } = parts(page);
  await open(page);
  await dropFile(planPanel, 'sales.csv', 'a,b\n');
  await expect(notices).toContainText('this DAG has no input');
  await write(page, TWO_INPUTS);
  await dropFile(planPanel, 'sales.csv', 'a,b\n1,2\n3\n');
  await page.getByRole('dialog', { name: 'Which input is sales.csv?' }).getByText('left').click();
  await expect(problems).toContainText(/sales\.csv.*line 3/);
  await dropFile(planPanel, 'sales.csv', 'a,b\n<img src=x>,=1+1\n');
  await button('left').click();
  await button('Run').click();
  await button('Outputs').click();
  await expect(details.getByRole('cell', { name: '<img src=x>' })).toBeVisible();
  expect((await download(button('Save CSV'))).text).toContain(',=1+1');
  await dropFile(planPanel, 'later.csv', 'a,b\n1,=2+2\n');
  await button('left').click();
  await expect(planPanel).toContainText('left reads later.csv');
  await expect(button('Save it for a spreadsheet')).toHaveCount(0);
  await button('Run').click();
  await download(button('Save CSV'));
  expect((await download(button('Save it for a spreadsheet'))).text).toContain("'=2+2");
  await dropFile(planPanel, 'dag.txt', 'vertices: [{name: Dropped, parallelism: 1}]');
  await expect(editor(page)).toContainText('Dropped');
});

test('JSON Lines named .json are records, and a link and a reload say that they lack them', async ({
  page,
}) => {
  const { planPanel, notices, button } = parts(page);
  const lines = '{"line": "kite kite", "vertices": 1}\r\n{"line": "wing", "vertices": 2}\r\n';
  await open(page);
  await chooseFile(button('Open'), 'log.json', Buffer.from(lines));
  await expect(notices).toContainText('It looks like records');
  await page.goto('./#/example/wordcount');
  await chooseFile(button('Open'), 'log.json', Buffer.from(lines));
  await expect(planPanel).toContainText('lines reads log.json');

  const link = await shareLink(page);
  await expect(page.getByRole('dialog')).toContainText('The link does not contain log.json');
  await page.reload();
  await expect(planPanel).toContainText('log.json is not kept between visits');
  await chooseFile(button('Choose the file log.json'), 'log.json', Buffer.from(lines));
  await button('Unbind log.json').click();
  await page.reload();
  await expect(button('Use a file of your own')).toBeVisible();
  await expect(planPanel).not.toContainText('log.json');

  await page.goto(link);
  await expect(planPanel).toContainText('log.json is not in the link');
  await dropFile(planPanel, 'dag.json', '{"vertices": [{"name": "Dropped", "parallelism": 1}]}');
  await expect(editor(page)).toContainText('Dropped');
  await expect(planPanel).not.toContainText('log.json');
});

test('a task shows its records, and following one highlights its path', async ({ page }) => {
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
  await expect(page.locator('.fig-wire.is-highlighted')).toHaveCount(1);
  await expect(page.locator('.fig-task.is-highlighted')).toHaveCount(2);
  await button('Stop following').click();
  await expect(page.locator('.fig-wire.is-highlighted')).toHaveCount(2);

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

test('a run that loses partitions reports it', async ({ page }) => {
  const { timeline, button } = parts(page);
  await openWithText(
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
