import { editor, expect, expectAccessible, open, test, write } from './fixture.js';
import { pair, parts } from './page.js';

/** @import { Page } from '@playwright/test' */

/** @type {(page: Page, text: string) => Promise<void>} */
const expectText = (page, text) =>
  expect.poll(async () => (await page.locator('.cm-line').allTextContents()).join('\n')).toBe(text);

/** @param {Page} page */
const figure = (page) => page.getByRole('application', { name: /physical plan/ });

/** @type {(page: Page, text: string, summary: string) => Promise<void>} */
async function start(page, text, summary) {
  await open(page);
  await write(page, text);
  await expect(page.locator('.summary')).toContainText(summary);
}

const withC = pair(4, 2).replace('edges:', '  - {name: C, parallelism: 2}\nedges:');
const connected = `${withC}  - {from: B, to: C, movement: scatter-gather}\n`;

test('the mouse adds, connects, changes and removes, with one undo each', async ({ page }) => {
  const { button, drawn, wires } = parts(page);
  await start(page, pair(4, 2), '8 connections');
  await button('Add vertex').click();
  await expectText(page, withC);
  await expect(drawn('vertex:C')).toHaveClass(/is-selected/);
  await drawn('vertex:B').click();
  await button('Connect').click();
  await expect(page.getByText('Pick the vertex that reads from B.')).toBeVisible();
  await drawn('vertex:C').click();
  await expectText(page, connected);
  await page.getByLabel('Movement', { exact: true }).selectOption('one-to-one');
  await expect(wires).toHaveCount(10);
  await button('Remove').click();
  await expectText(page, withC);
  for (const text of [
    connected.replace(/scatter-gather}\n$/, 'one-to-one}\n'),
    connected,
    withC,
    pair(4, 2),
  ]) {
    await button('Undo').click();
    await expectText(page, text);
  }
});

test('the keyboard alone does the same, with reduced motion', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const { drawn, details } = parts(page);
  await start(page, pair(4, 2), '8 connections');
  await figure(page).press('a');
  await expect(drawn('vertex:C')).toHaveClass(/is-selected/);
  for (const key of ['c', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await expect(drawn('edge:1')).toHaveClass(/is-selected/);
  await page.keyboard.press('m');
  await expect(editor(page)).toContainText(/from: C, to: ., movement: custom/);
  for (const key of ['ControlOrMeta+z', '?']) await page.keyboard.press(key);
  await expect(details.locator('details[open]')).toContainText('Connections');
  await page.keyboard.press('Delete');
  await expectText(page, withC);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test('a vertex goes with its edges, memberships and faults, in one step', async ({ page }) => {
  const { button, drawn } = parts(page);
  const text = `vertices:
  - {name: A, parallelism: 1}
  - {name: B, parallelism: 5} # stays
  - {name: C, parallelism: 1}
  - {name: D, parallelism: 1}
groups:
  - {name: G, members: [A, B]}
edges:
  - {from: D, to: A, movement: broadcast}
  # the union
  - {from: G, to: C, movement: broadcast}
faults:
  - {vertex: A, task: 0, fail: 1}
`;
  await start(page, text, '7 connections');
  await drawn('vertex:A').click();
  await button('Remove').click();
  await expectText(page, text.replace(/^.*(\bA\b|groups|faults).*\n/gm, '').replace('from: G', 'from: B'));
  await expect(page.locator('.summary')).toContainText('5 connections');
  await button('Undo').click();
  await expectText(page, text);
});

test('a control on an out-of-date plan still changes what it names', async ({ page }) => {
  const { button, plate, notices } = parts(page);
  await start(page, pair(4, 2), '8 connections');
  await write(page, pair(4, 2).replace(/.*name: A.*\n/, ''));
  await expect(plate).toContainText('Out of date');
  await button('Add a task to B').click();
  await expect(editor(page)).toContainText('{name: B, parallelism: 3}');
  await button('Add a task to A').click();
  await expect(notices).toContainText('no longer has it');
  await expect(editor(page)).toContainText('{name: B, parallelism: 3}');
});

test('changed numbers show what they were, against the last edit or a pinned plan', async ({ page }) => {
  const { button, details } = parts(page);
  const shifts = figure(page).locator('.fig-change-text');
  await open(page);
  await button('Pin plan').click();
  await button('Add a task to B').click();
  await button('Add a task to A').click();
  await expect(shifts).toHaveText(['6 → 12', '3 → 4 tasks', '2 → 3 tasks']);
  await expect(details).toContainText('5 → 7');
  await button('Add vertex').click();
  const table = page.getByRole('table', { name: 'Since the pinned plan' });
  await expect(table.getByRole('row', { name: 'A → B connections' })).toContainText('6 → 12');
  await expect(table.getByRole('row', { name: 'C vertex' })).toContainText('added');
  await expectAccessible(page);
  await button('Pin plan').click();
  await button('Add a task to B').click();
  await button('Add a task to B').click();
  await expect(shifts).toHaveText(['12 → 20', '3 → 5 tasks']);
  await page.goto('./#/example/large');
  await expect(figure(page)).toContainText('10,000');
  await expect(shifts).toHaveCount(0);
});

test('a number in the summary, the figure or a table opens its steps', async ({ page }) => {
  const { details, drawn } = parts(page);
  const opened = details.locator('details.fact[open]');
  await open(page, '#/example/hive-mappers');
  await expect(figure(page).locator('.fig-wire')).toHaveCount(0);
  await page.locator('.summary').getByRole('button').click();
  await expect(opened).toContainText('The sum over every');
  await figure(page).locator('.fig-tally').first().click();
  await expect(opened).toContainText(/^Tasks 69/);
  await page.goto('./#/');
  await expect(drawn('vertex:A')).toBeVisible();
  await page.getByText('The figure as a table').click();
  await page.getByRole('table', { name: 'Edges' }).getByRole('button', { name: '3' }).click();
  await expect(opened.first()).toContainText(/^Inputs of a task of B 3/);
});

test('a band draws the wires of the selected task', async ({ page }) => {
  const routes = figure(page).locator('.fig-route');
  await start(page, pair(10000, 10000), '100,000,000');
  await parts(page).drawn('task:B.9999').click();
  await expect(routes).toHaveCount(3);
  await write(page, pair(10000, 10000, 'one-to-one'));
  await expect(routes).toHaveCount(1);
  await figure(page).press('Escape');
  await expect(routes).toHaveCount(0);
});

test('four ranks fit across a desktop', async ({ page }) => {
  const { drawn, button } = parts(page);
  const longer = connected.replace('edges:', '  - {name: D, parallelism: 2}\nedges:');
  await start(page, `${longer}  - {from: C, to: D, movement: scatter-gather}\n`, '16 connections');
  const [first, last] = await Promise.all(['vertex:A', 'vertex:D'].map((key) => drawn(key).boundingBox()));
  expect(last?.y).toBe(first?.y);
  await expect(button('Fit')).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: 'dark' });

  test('a finger builds a DAG and sets its properties, without the text', async ({ page }) => {
    const { button, drawn, details } = parts(page);
    await open(page);
    await button('Add vertex').tap();
    await expect(drawn('vertex:C')).toHaveClass(/is-selected/);
    await button('Connect').tap();
    await drawn('vertex:B').tap();
    await expect(drawn('edge:1')).toHaveClass(/is-selected/);
    await button('Details').tap();
    await details.getByText('Change this edge').tap();
    await details.getByLabel('Durability').selectOption('persisted-reliable');
    await expect(drawn('edge:1')).toHaveClass(/has-error/);
    await details.getByLabel('Scheduling').selectOption('sequential');
    await figure(page).press('Escape');
    await details.getByLabel('Rules').selectOption('documented');
    await expect(drawn('edge:1')).toContainText('reliable');
    await drawn('vertex:B').tap();
    const name = 'tez.shuffle-vertex-manager.enable.auto-parallel';
    await details.getByLabel('Add a setting').selectOption(name);
    await details.getByLabel(name).selectOption('true');
    await expect(drawn('vertex:B')).toContainText('in the run');
    await details.getByLabel('Parallelism', { exact: true }).fill('40');
    await page.keyboard.press('Enter');
    await expect(drawn('vertex:B')).toContainText('2 → 40');
    await expectAccessible(page);
    await button('Undo edit').tap();
    await button('Text').tap();
    await expect(editor(page)).toContainText(`{name: B, parallelism: 2, settings: {${name}: true}}`);
    await expect(editor(page)).toContainText('durability: persisted-reliable, scheduling: sequential}');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test('examples need no panning, and tasks take a finger', async ({ page }) => {
    await open(page);
    const touch = parts(page).drawn('task:A.1').locator('.fig-touch');
    expect(await touch.boundingBox()).toMatchObject({ width: 44, height: 44 });
    for (const name of ['auto-parallelism', 'slow-start', 'own-manager', 'joins']) {
      const before = await page.locator('.plate-name').innerText();
      await page.goto(`./#/example/${name}`);
      await expect(page.locator('.plate-name')).not.toHaveText(before);
      await expect(parts(page).button('Fit'), name).toHaveCount(0);
    }
  });
});
