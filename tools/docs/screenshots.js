// Retakes the pictures in docs/images by following the getting-started guides in a browser.
// Run `make dist`, then `node tools/docs/screenshots.js [GUIDE...]`. It needs pngquant, to shrink the files.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { expect as baseExpect, chromium } from '@playwright/test';
import config from '../../playwright.config.js';

/** @typedef {import('@playwright/test').Page} Page */
/** @typedef {import('@playwright/test').Locator} Locator */

const expect = baseExpect.configure({ timeout: 30_000 });

/** @type {(page: Page, name: string) => Locator} */
const region = (page, name) => page.getByRole('region', { name, exact: true });

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole('button', { name, exact: true }).first().click();

/** @type {(element: Locator) => Promise<void>} Scrolls a panel back up to an element near its top. */
const scrollUpTo = (element) => element.evaluate((node) => node.scrollIntoView({ block: 'end' }));

/**
 * Saves the top of an element as a PNG of 64 colours.
 * @param {string} name
 * @param {Locator} element
 * @param {number} [maxHeight] in pixels
 */
async function save(name, element, maxHeight = 900) {
  await element.page().waitForTimeout(1000); // Lets the figure's transitions end.
  const box = await element.boundingBox();
  if (!box) throw new Error(`Nothing is visible for ${name}.`);
  const input = await element
    .page()
    .screenshot({ clip: { ...box, height: Math.min(box.height, maxHeight) } });
  writeFileSync(
    `docs/images/${name}.png`,
    execFileSync('pngquant', ['--nofs', '--strip', '64', '-'], { input }),
  );
}

/** @type {Record<string, (page: Page) => Promise<void>>} */
const GUIDES = {
  async learner(page) {
    await page.goto('#/example/first');
    await press(page, 'Add a task to A');
    await expect(region(page, 'Plan')).toContainText('8 connections');
    await page.getByRole('textbox', { name: 'Go to task' }).fill('0');
    await press(page, 'Go');
    await save('playground', page.getByRole('main'), 660);
    await page.goto('#/course/partitions-and-inputs/0');
    await expect(page.getByRole('button', { name: 'Check' })).toBeVisible();
    const answers = region(page, 'Lesson').getByRole('textbox');
    await answers.first().fill('3');
    await press(page, 'Check');
    await expect(region(page, 'Lesson')).toContainText('Not yet.');
    await scrollUpTo(page.getByRole('navigation', { name: 'Breadcrumb' }));
    await save('exercise', page.getByRole('main'), 570);
    await answers.first().fill('2');
    await answers.last().fill('3');
    await page.getByRole('radio', { name: 'getNumSourceTaskPhysicalOutputs' }).first().check();
    await page.getByRole('radio', { name: 'getNumDestinationTaskPhysicalInputs' }).last().check();
    await press(page, 'Check');
    await expect(region(page, 'Plan')).toContainText('6 connections');
  },

  async hive(page) {
    const job = region(page, 'Your job');
    await page.goto('#/job');
    await press(page, 'Try a sample');
    await job.getByRole('tab', { name: 'Counts' }).click();
    await expect(job.getByRole('row', { name: 'Map 1' }).first()).toBeVisible();
    await save('hive-counts', job, 350);
    await job.getByRole('tab', { name: 'Tune' }).click();
    await job.getByLabel('I want about').fill('20');
    await job.getByLabel('I want about').press('Enter');
    await expect(job.getByRole('group', { name: 'Best proposal' })).toBeVisible();
    await save('hive-tune', job, 506);
  },

  async numaflow(page) {
    await page.goto('#/example/never-emits');
    await expect(region(page, 'Plan')).toContainText('buckets');
    await save('pipeline-plan', region(page, 'Plan'), 600);
    await press(page, 'Run');
    await page.getByRole('button', { name: 'Held back by' }).first().click();
    await scrollUpTo(region(page, 'Plan').getByText('Why does idleSource'));
    await save('pipeline-run', page.getByRole('main'), 655);
  },

  async instructor(page) {
    await page.goto('#/course-progress');
    await expect(page.getByRole('button', { name: 'Export' })).toBeVisible();
    await save('progress', region(page, 'Lesson'), 560);
  },

  async go(page) {
    await page.goto('#/example/first');
    await press(page, 'Run');
    await expect(page.getByRole('main')).toContainText('succeeded');
    await save('run', page.getByRole('main'), 690);
  },
};

const chosen = process.argv.slice(2);
const browser = await chromium.launch(config.use?.launchOptions);
const server = spawn('dist/biplane', ['serve', '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const [greeting] = await once(server.stdout, 'data');
  const baseURL = String(greeting).match(/http:\S+/)?.[0];
  for (const name of chosen.length > 0 ? chosen : Object.keys(GUIDES)) {
    const page = await browser.newPage({
      baseURL,
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
    });
    await GUIDES[name](page);
    await page.close();
  }
} finally {
  server.kill();
  await browser.close();
}
