import { SAMPLE } from '../hive/sample.js';
import { expect, test } from './fixture.js';
import {
  editor,
  expectAccessible,
  open,
  openWithText,
  PHONE,
  pageWidth,
  parts,
  twoVertices,
  write,
} from './page.js';

/** @import { Page } from '@playwright/test' */

test.beforeEach(({ context }) => context.grantPermissions(['clipboard-read', 'clipboard-write']));

const GROUPER = '2025-03-01 02:20:00,000 [INFO] [InputInitializer {Map 1} #0] |grouper.TezSplitGrouper|:';
const LOG = `${GROUPER} Grouping splits in Tez
${GROUPER} Desired numSplits: 17 lengthPerGroup: 100000000 numLocations: 4 numSplitsPerLocation: 20 numSplitsInGroup: 4 totalLength: 1700000000 numOriginalSplits: 80 . Grouping by length: true count: false nodeLocalOnly: false
${GROUPER} Number of splits desired: 17 created: 20 splitsProcessed: 80
2025-03-01 02:21:00,000 [INFO] [App Shared Pool - #0] |vertexmanager.ShuffleVertexManager|: Reducing auto parallelism for vertex: Reducer 2 from 90 to 14
`;

/** @param {Page} page */
function job(page) {
  const panel = page.getByRole('region', { name: 'Your job' });
  /** @type {(text: string, into?: import('@playwright/test').Locator) => Promise<void>} */
  async function paste(text, into = panel.getByLabel('Text to import')) {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await into.press('ControlOrMeta+v');
  }
  return {
    ...parts(page),
    panel,
    paste,
    pastes: panel.getByRole('list', { name: 'Pastes' }).locator('> li'),
    /** @param {string} name */
    showTab: (name) => panel.getByRole('tab', { name }).click(),
    /** @param {string} name */
    row: (name) => panel.getByRole('row', { name }).first(),
    /** @param {number} tasks */
    async requestTasks(tasks) {
      await panel.getByLabel('I want about').fill(`${tasks}`);
      await page.keyboard.press('Enter');
    },
  };
}

test('a self-join is pasted, bound, compared with its run, and tuned to 20 mappers', async ({ page }) => {
  const { panel, paste, pastes, showTab, row, requestTasks, button, drawn } = job(page);
  await open(page);
  await page.getByRole('link', { name: 'Bring your own job' }).click();
  // With a second listing, it is ambiguous which one the scans read.
  for (const text of [...Object.values(SAMPLE), 'path,size\n/warehouse/items/a,100']) await paste(text);
  await expect(pastes).toContainText(['An EXPLAIN', '24 files', '2 settings', 'The progress', '1 file']);
  const [a, b] = ['Map 1 reads a', 'Map 4 reads b'].map((name) => panel.getByRole('combobox', { name }));
  await expect(b).toHaveValue('');
  await expect(a.getByRole('option').last()).toContainText('Paste 5 (items): 1 file');
  await a.selectOption('Paste 2');
  await expect(b).toHaveValue('Paste 2');
  await expect(drawn('vertex:Map 4')).toContainText(/≈48\d tasks/);

  await button('See the counts').click();
  await expect(row('Map 4')).toHaveText(/486–487 estimate.*487 ✓\sagrees/);
  await expect(row('Reducer 2')).toHaveText(/1,009 prediction1,009 ✓\sagrees/);
  await expect(panel.getByRole('list', { name: 'Assumed' })).toContainText('how many slots');

  await showTab('Tune');
  await requestTasks(20);
  const best = panel.getByRole('group', { name: 'Best proposal' });
  await expect(row('Map 4')).toHaveText(/486–487(19|2[012])\b/);
  await best.getByRole('button', { name: 'Copy' }).click();
  await expect(best).toContainText('Copied.');
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(/^(set tez\.grouping\.[a-z-]+=\d+;\n)+$/);
  expect(copied.trim().split('\n')).toEqual(await best.locator('.job-lines code').allTextContents());
  await expectAccessible(page);

  await best.getByRole('button', { name: 'Apply' }).click();
  await expect(drawn('vertex:Map 4')).toContainText(/≈(19|2[012]) tasks/);
  await button('Undo').click();
  await expect(drawn('vertex:Map 4')).toContainText(/≈48\d tasks/);
});

test('a log is cross-checked, a bad paste blocks nothing, and the draft stays', async ({ page }) => {
  const { panel, paste, pastes, showTab, notices, button, wires } = job(page);
  await openWithText(page, twoVertices(4, 5));
  await paste(LOG, editor(page));
  await expect(pastes).toContainText(['An AM log']);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(50 << 20)], 'huge.log'));
    dataTransfer.items.add(new File(['\nselect "<img src=x>"'], '<b>query'));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await expect(notices).toContainText('huge.log has 52,428,800 bytes and was not added');
  await expect(pastes.last()).toContainText(
    /<b>query.*Not used This is a query.*Line 2 select "<img src=x>"/,
  );
  await expect(pastes.first()).toContainText('An AM log');

  await showTab('Log');
  await expect(panel.getByRole('list', { name: 'Decisions' }).locator('> li')).toContainText([
    /Map 1 got 20 tasks from 80 splits.*Biplane agrees/,
    /from 90 tasks to 14.*Biplane disagrees/,
  ]);
  await expectAccessible(page);

  await showTab('Import');
  await button('Edit <b>query').click();
  await panel.getByLabel('Text of <b>query').fill('set tez.grouping.split-count=7;');
  await page.keyboard.press('Tab');
  await expect(editor(page)).toContainText('split-count: 7');
  await page.getByRole('link', { name: 'Playground' }).click();
  await expect(wires).toHaveCount(20);
  await expect(editor(page)).not.toContainText('Grouping');
});

test('advice offers a fix, and the edit survives a reload and further pastes', async ({ page }) => {
  const { panel, paste, pastes, showTab, button } = job(page);
  await open(page, '#/job');
  await button('Try a sample').click();
  await showTab('Advice');
  await button('Change to 4096').click();
  await expect(panel).toContainText('No problems found.');

  await page.reload();
  await expect(pastes).toHaveCount(4);
  await expect(editor(page)).toContainText('size: 4096');
  await paste(SAMPLE['explain.txt'].replaceAll('Reducer 3', 'Reducer 9'));
  await panel.getByLabel('Plan to import').selectOption('2');
  await expect(parts(page).drawn('vertex:Reducer 9')).toBeVisible();
  await expect(editor(page)).not.toContainText('size: 4096');
  await panel.getByRole('link', { name: 'Edited job' }).click();
  await expect(editor(page)).toContainText('size: 4096');
});

test('on a phone, an unreachable count is explained, and the plot takes arrow keys', async ({ page }) => {
  const { panel, showTab, row, requestTasks, button } = job(page);
  await page.setViewportSize(PHONE);
  await page.emulateMedia({ colorScheme: 'dark' });
  await open(page, '#/example/hive-observed');
  await page.getByRole('link', { name: 'Tune this job' }).click();
  await expect(row('Map 1')).toContainText('65–81 estimate');

  await showTab('Tune');
  await requestTasks(500);
  await expect(panel).toContainText(/No setting gives Map 1 about 500 mappers.*not splittable/);
  await expect(panel.getByRole('list', { name: 'Nearest counts' })).toContainText('Map 1 gets 161 mappers');

  await panel.getByRole('tab', { name: 'Tune' }).press('ArrowRight');
  await panel.getByLabel('Tasks of').selectOption('Map 1');
  const plot = panel.getByRole('slider', { name: 'Mappers of Map 1 by tez.grouping.min-size' });
  await expect(plot).toHaveAttribute('aria-valuetext', '50 MiB, current value: 65–81 tasks');
  for (let i = 0; i < 3; i++) await plot.press('ArrowRight');
  await expect(panel).toContainText('set tez.grouping.min-size=268435456;');
  await panel.getByText('As a table').click();
  await expect(row('256 MiB')).toContainText('23–26');
  await expectAccessible(page);
  expect(await pageWidth(page)).toBe(360);
  await button('Apply').click();
  await expect(plot).toHaveAttribute('aria-valuetext', /^256 MiB, current value/);
});

test('a slow review does not block planning, and can be stopped and retried', async ({ page }) => {
  const { panel, wires, button } = job(page);
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    let withheld = false;
    Worker.prototype.postMessage = function (message) {
      if (!withheld && message?.request?.startsWith('{"op":"review"') && message.request.includes('# reads'))
        withheld = true;
      else post.call(this, message);
    };
  });
  await open(page, '#/job/draft');
  await expect(panel.getByRole('table')).toBeVisible();
  await write(page, twoVertices(4, 5));
  await expect(button('Stop')).toBeVisible();
  await button('Run').click();
  await expect(parts(page).timeline).toBeVisible();
  await expect(wires).toHaveCount(20);
  await button('Stop').click();
  await button('Try again').click();
  await expect(panel.getByRole('row', { name: 'B 5 exact' })).toBeVisible();
});
