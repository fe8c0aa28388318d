import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, test } from './fixture.js';
import {
  download,
  editor,
  expectAccessible,
  open,
  openWithText,
  PHONE,
  pageWidth,
  parts,
  shareLink,
  twoVertices,
  write,
} from './page.js';

/** @import { Page } from '@playwright/test' */

const RETRY = `apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata: {name: p}
spec:
  vertices:
    - {name: in, source: {generator: {}}}
    - {name: work, partitions: 2, udf: {container: {image: w}}} # retries
    - {name: out, sink: {log: {}}}
  edges:
    - {from: in, to: work}
    - {from: work, to: work, conditions: {tags: {values: [again]}}}
    - {from: work, to: out}
`;

/** @param {Page} page */
const pipelineParts = (page) => ({
  ...parts(page),
  buffers: page.locator('.pipe-buffer'),
  buckets: page.locator('.pipe-bucket'),
  figure: page.getByRole('application'),
  /** @param {string} key */
  physical: (key) => page.locator(`.fig-physical [data-target=${JSON.stringify(key)}]`),
});

test('a pasted pipeline shows its buffers and buckets, with names and explanations', async ({ page }) => {
  const { planPanel, details, buffers, buckets, physical, drawn, button, wires } = pipelineParts(page);
  await openWithText(page, RETRY);
  await expect(planPanel).toContainText('You write 3 edges. Numaflow makes 3 buffers and 5 buckets.');
  await expect(buffers).toContainText(['default-p-work-0', 'default-p-work-1', 'default-p-out-0']);
  await expect(buckets).toHaveCount(5);
  await planPanel.locator('.summary').getByRole('button', { name: '5' }).click();
  await expect(details.getByText('3 edges, 1 source and 1 sink make 5 buckets.')).toBeVisible();
  await expect(drawn('edge:1')).toContainText('if again');

  await physical('task:work.1').click();
  await expect(details).toContainText('This one is partition 1 of work.');
  await expect(page.locator('.cm-selected-part').first()).toContainText('name: work');
  await page.locator('.cm-line', { hasText: 'to: out' }).getByText('from').click();
  await expect(physical('edge:2')).toHaveClass(/is-selected/);
  await expect(details).toContainText('Each edge has one bucket');
  await details.getByText('The figure as a table').click();
  await expect(details.getByRole('table', { name: 'Buckets' })).toContainText('default-p-in_SOURCE');

  await button('Add a partition to work').click();
  await expect(editor(page)).toContainText('partitions: 3, udf: {container: {image: w}}} # retries');
  await button('documented').click();
  await expect(editor(page)).toContainText('biplane/rules: documented');
  await expect(buffers).toContainText(['Buffer p-work-0', 'p-work-1', 'p-work-2', 'p-out-0']);
  await expect(physical('edge:0')).toContainText('round robin');
  await expect(button('documented')).toHaveAttribute('aria-pressed', 'true');

  await write(page, twoVertices(2, 2));
  await expect(wires).toHaveCount(4);
  await expect(buckets).toHaveCount(0);
});

test('a broken pipeline keeps its last plan, and offers a fix but no DAG keys', async ({ page }) => {
  const { planPanel, problems, buffers, button } = pipelineParts(page);
  await openWithText(page, RETRY);
  await expect(buffers).toHaveCount(3);
  await write(
    page,
    RETRY.replace('to: out', 'to: uot').replace('- {from: in,', '- {from: in, to: out}\n    - {from: in,'),
  );
  await expect(planPanel).toContainText('Out of date');
  await expect(buffers).toHaveCount(3);
  await expect(button('Run')).toBeDisabled();
  await expect(page.locator('.cm-lintRange-error')).toContainText('uot');
  await problems.getByRole('button', { name: /out/ }).click();
  await expect(planPanel).toContainText('You write 4 edges.');

  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('vert');
  await page.keyboard.press('Control+Space');
  await expect(planPanel).toContainText('Out of date');
  await expect(page.locator('.cm-tooltip-autocomplete')).toHaveCount(0);
});

test('the keyboard reaches any of 10,000 buffers, of which three are drawn', async ({ page }) => {
  const { figure, buffers, details } = pipelineParts(page);
  await openWithText(page, RETRY.replace('partitions: 2', 'partitions: 10000'));
  await expect(buffers).toHaveCount(4);
  const press = async (/** @type {string[]} */ ...keys) => {
    for (const key of keys) await figure.press(key);
  };
  await press('Enter', 'ArrowRight', 'ArrowRight', 'Enter', 'End', 'PageUp');
  await expect(details).toContainText('Partition 9,989 of work');
  await expect(page.locator('.fig-spoken')).toHaveText('Buffer default-p-work-9989.');
  await expect(buffers).toContainText(['work-0', 'work-9989', 'work-9999', 'out-0']);
  await press('Escape', '-');
  await expect(editor(page)).toContainText('partitions: 9999');
});

test('a run names the input that keeps a window open, and can be replayed', async ({ page }) => {
  const { timeline, details, physical, button, playhead } = pipelineParts(page);
  await open(page, '#/example/silent-join');
  await expect(physical('edge:1')).toBeVisible();
  await button('Run').click();
  await expect(timeline).toContainText('1 window closed, with 5 still open.');
  await expect(physical('vertex:count')).toContainText('held back by refunds');
  await expect(physical('edge:1')).toHaveClass(/is-holding/);
  await expect(page.getByRole('application')).toBeInViewport({ ratio: 0.99 });
  await expect(physical('edge:0')).not.toHaveClass(/is-holding/);
  await button('Held back by refunds → count').click();
  await expect(details).toContainText('refunds has read nothing since 12 s');

  await button('Windows').click();
  await expect(timeline.getByRole('table', { name: 'Closed by 60 s' })).toContainText('0 s to 10 s');
  await playhead.fill('5000');
  await expect(physical('edge:0')).toContainText('watermark 4 s');
  await expect(physical('vertex:count')).toContainText('1 open window');
  await expect(timeline.getByRole('table', { name: /^Closed/ })).toHaveCount(0);
  await button('Next event').click();
  await expect(playhead).toHaveValue('6000');
  await button('Step back').click();
  expect(Number(await playhead.inputValue())).toBeLessThan(6000);
  await timeline.getByLabel('Speed').selectOption('100');
  await button('Play').click();
  await expect(physical('edge:0')).toContainText('watermark 58 s');

  await write(page, RETRY);
  await expect(timeline).toContainText('Out of date');
  await expect(page.locator('.pipe-reading')).toHaveCount(0);
});

test('a run accounts for dropped messages, and shows full and unused buffers', async ({ page }) => {
  const { timeline, physical, button, planPanel } = pipelineParts(page);
  await open(page, '#/example/untagged');
  await expect(planPanel).toContainText('Numaflow makes');
  await button('Run').click();
  await button('Messages').click();
  await expect(timeline.getByRole('table', { name: 'Dropped' })).toContainText(
    "it matches no edge's condition",
  );
  await page.goto('./#/example/slow-sink');
  await expect(physical('task:archive.0')).toBeVisible();
  await button('Run').click();
  await expect(physical('task:archive.0')).toHaveClass(/is-full/);
  await expect(physical('vertex:in')).toContainText('stalled');
  await page.goto('./#/example/one-partition');
  await expect(physical('task:count.1')).toBeVisible();
  await button('Run').click();
  await expect(page.locator('.pipe-buffer', { hasText: 'never written' })).toHaveCount(1);
});

test('a pipeline can be shared as a link and an SVG, with its markup escaped', async ({ page }) => {
  const { drawn, button, physical, playhead } = pipelineParts(page);
  await openWithText(page, RETRY.replace('[again]', '["<img src=x>"]'));
  await expect(drawn('edge:1')).toContainText('<img src=x>');
  await button('Run').click();
  await playhead.fill('2000');
  await physical('task:work.1').click();
  const link = await shareLink(page);
  await expect(button('Tez project')).toHaveCount(0);
  const { text: svg } = await download(button('SVG'));
  expect(svg).toContain('&lt;img src=x&gt;');
  expect(svg).toContain('default-p-work-1');
  await expect(page.locator('main img')).toHaveCount(0);

  await page.goto('about:blank');
  await page.goto(link);
  await expect(physical('task:work.1')).toHaveClass(/is-selected/);
  await expect(playhead).toHaveValue('2000');
});

test('every pipeline example fits the width of a phone', async ({ page }) => {
  const { planPanel } = pipelineParts(page);
  const titles = readdirSync('examples').flatMap((file) => {
    const title = readFileSync(`examples/${file}`, 'utf8').match(/^ +biplane\/title: (.+)/m)?.[1];
    return title && file.endsWith('.yaml') ? [[basename(file, '.yaml'), title]] : [];
  });
  expect(titles).toHaveLength(7);
  await page.setViewportSize(PHONE);
  await open(page);
  for (const [name, title] of titles) {
    await page.goto(`./#/example/${name}`);
    await expect(planPanel.locator('.plan-name')).toHaveText(title);
    await expect(planPanel.locator('.fig-viewport')).not.toHaveClass(/hides-(left|right)/);
    expect(await pageWidth(page)).toBe(360);
  }
});

for (const [colorScheme, width] of /** @type {const} */ ([
  ['light', 1440],
  ['dark', 360],
])) {
  test(`a pipeline and its run are accessible at ${width} px (${colorScheme})`, async ({ page }) => {
    const { timeline, physical, button } = pipelineParts(page);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await page.setViewportSize({ width, height: 900 });
    await open(page, '#/example/silent-join');
    await expect(physical('edge:1')).toBeVisible();
    await button('Run').click();
    if (width < 900) await page.getByRole('navigation', { name: 'Panes' }).getByText('Timeline').click();
    await timeline.locator('summary', { hasText: /^Stand-ins/ }).click();
    await button('Held back by refunds → count').click();
    await expectAccessible(page);
    for (const view of width < 900 ? ['Messages'] : ['Windows', 'Log']) {
      await button(view).click();
      await expectAccessible(page);
    }
  });
}

test('an exercise masks the counts, and the names that would reveal them', async ({ page }) => {
  const { planPanel, buffers, buckets, button } = pipelineParts(page);
  await open(page, '#/course/count-a-pipeline');
  await expect(page.locator('.pipe-hidden').first()).toHaveText('?');
  await expect(planPanel).toContainText('? partitions');
  await expect(buffers).toHaveCount(0);
  await expect(buckets).toHaveCount(0);
  await expect(button('Details')).toHaveCount(0);
  await expect(button('Run')).toHaveCount(0);
});
