// Large DAGs and pipelines, which open as an overview with the physical plan of the selection beside it.

import { boxOf, dag, illegibleLabels } from './figure-page.js';
import { expect, test } from './fixture.js';
import { download, editor, expectAccessible, figure, openWithText, pageWidth, parts } from './page.js';

/** A star join with two semijoin reductions: 17 vertices in 13 layers. */
const COUNTS = {
  'Map 1': 4200,
  'Map 2': 3,
  'Map 3': 48,
  'Map 4': 3900,
  'Map 5': 260,
  'Map 6': 12,
  'Map 7': 2,
  'Reducer 8': 1,
  'Reducer 9': 800,
  'Reducer 10': 1009,
  'Reducer 11': 540,
  'Reducer 12': 1,
  'Reducer 13': 700,
  'Reducer 14': 900,
  'Reducer 15': 320,
  'Reducer 16': 4,
  'Reducer 17': 1,
};
const NAMES = Object.keys(COUNTS);
const edgesOf = (pairs, movement) =>
  pairs.split(' ').map((pair) => [...pair.split('>').map((n) => NAMES[n - 1]), movement]);
const QUERY = dag(COUNTS, [
  ...edgesOf('2>1 3>1 8>4 12>5 12>6 7>13', 'broadcast'),
  ...edgesOf('1>8 4>9 4>10 9>10 1>11 10>11 11>12 5>13 6>13 13>14 14>15 11>15 15>16 16>17'),
]);

const overviewParts = (page) => ({
  ...parts(page),
  viewport: page.locator('.fig-viewport'),
  nodes: figure(page).locator('.fig-vertex'),
  aside: page.locator('.fig-aside'),
});

test('17 vertices open whole, and stay put while the physical plan follows the selection', async ({
  page,
}) => {
  const { viewport, nodes, aside, drawn, button, details, playhead } = overviewParts(page);
  await page.setViewportSize({ width: 1440, height: 900 });
  await openWithText(page, QUERY);
  await expect(nodes).toHaveCount(17);
  await expect(viewport).not.toHaveClass(/hides-/);
  expect(await illegibleLabels(page)).toEqual([]);
  for (const [name, tasks] of Object.entries(COUNTS)) {
    await expect(drawn(`vertex:${name}`).locator('text')).toHaveText([name, tasks.toLocaleString('en')]);
  }
  await expect(figure(page).locator('.fig-vertex.weighs-2 .fig-name-text')).toHaveText(['Map 1', 'Map 4']);
  await expect(figure(page).locator('.fig-edge.is-dashed')).toHaveCount(6);

  const places = () =>
    nodes.evaluateAll((all) => all.map((node) => node.firstChild.nextSibling.getBoundingClientRect().y));
  const [rows, corner] = [await places(), await boxOf(drawn('vertex:Reducer 17').locator('text').first())];
  await drawn('vertex:Reducer 16').click();
  await expect(details).toContainText('Reducer 16');
  await expect(aside.locator('.fig-name-text')).toContainText(['Reducer 15', 'Reducer 16', 'Reducer 17']);
  await button('Add a task to Reducer 16').click();
  await expect(aside).toContainText('5 tasks');
  await expect(aside.locator('.fig-wire')).toHaveCount(5);
  await aside.locator('[data-target="task:Reducer 17.0"]').click();
  await expect(details).toContainText('Reducer 17.0');
  await expect(aside).toContainText('Reducer 15');
  await expect(viewport).not.toHaveClass(/hides-/);
  for (const [i, y] of (await places()).entries()) expect(Math.abs(y - rows[i])).toBeLessThan(1.5);
  expect(await boxOf(drawn('vertex:Reducer 17').locator('text').first())).toEqual(corner);
  await expectAccessible(page);

  for (const key of ['Escape', 'ArrowUp']) await figure(page).press(key);
  await expect(aside.locator('code')).toHaveText('Reducer 16 → Reducer 17');

  await button('Run').click();
  await playhead.press('End');
  await expect(figure(page).locator('.fig-progress[data-state="SUCCEEDED"]')).toHaveCount(17);
  await playhead.press('Home');
  await expect(figure(page).locator('.fig-progress[data-state="SUCCEEDED"]')).toHaveCount(0);

  await button('Share').click();
  const { text: svg } = await download(button('SVG'));
  for (const name of NAMES) expect(svg).toContain(`>${name}<`);
});

test('on a phone, the overview pans, and a selection is drawn under it', async ({ page }) => {
  const { viewport, nodes, aside, drawn } = overviewParts(page);
  await openWithText(page, QUERY);
  await expect(nodes).toHaveCount(17);
  await page.setViewportSize({ width: 360, height: 640 });
  await expect(aside).toHaveCount(0);
  await expect(viewport).not.toHaveClass(/hides-(left|right)/);
  expect(await illegibleLabels(page)).toEqual([]);
  await drawn('vertex:Reducer 9').click();
  await expect(aside).toContainText('3,120,000');
  await expect(drawn('vertex:Reducer 9')).toBeInViewport({ ratio: 1 });
  expect(await pageWidth(page)).toBe(360);
});

test('a long pipeline with a cycle opens whole, with the buffers of the selection', async ({ page }) => {
  const { viewport, nodes, aside, drawn, button } = overviewParts(page);
  const steps = Array.from({ length: 10 }, (_, i) => `step${i}`);
  const names = ['in', ...steps, 'out'];
  await openWithText(
    page,
    `apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata: {name: p}
spec:
  edges:
${names
  .slice(1)
  .map((to, i) => `    - {from: ${names[i]}, to: ${to}}\n`)
  .join('')}\
    - {from: step5, to: step2, conditions: {tags: {values: [again]}}}
  vertices:
    - {name: in, source: {generator: {}}}
    - {name: out, sink: {log: {}}}
${steps.map((name) => `    - {name: ${name}, udf: {container: {image: w}}}\n`).join('')}`,
  );
  await expect(nodes).toHaveCount(12);
  await expect(viewport).not.toHaveClass(/hides-/);
  await expect(figure(page).locator('.fig-edge.is-dashed')).toHaveCount(1);
  await drawn('vertex:step8').click();
  await button('Add a partition to step8').click();
  await expect(editor(page)).toContainText('partitions: 2');
  await expect(aside.locator('.pipe-buffer')).toContainText(['step7-0', 'step8-0', 'step8-1', 'step9-0']);
  await button('Full plan').click();
  await expect(figure(page).locator('.pipe-buffer')).toHaveCount(12);
});
