import { expect, freshTest, test } from './fixture.js';
import {
  editor,
  expectAccessible,
  expectText,
  figure,
  open,
  openWithText,
  PHONE,
  pageWidth,
  parts,
  twoVertices,
  write,
} from './page.js';

/** @import { Page } from '@playwright/test' */

/** @type {(page: Page, text: string, summary: string) => Promise<void>} */
async function start(page, text, summary) {
  await openWithText(page, text);
  await expect(page.locator('.summary')).toContainText(summary);
}

const withC = twoVertices(4, 2).replace('edges:', '  - {name: C, parallelism: 2}\nedges:');
const connected = `${withC}  - {from: B, to: C, movement: scatter-gather}\n`;

test('the mouse adds, connects, changes and removes, with one undo each', async ({ page }) => {
  const { button, drawn, wires } = parts(page);
  await start(page, twoVertices(4, 2), '8 connections');
  await button('Add vertex').click();
  await expectText(page).toBe(withC);
  await expect(drawn('vertex:C')).toHaveClass(/is-selected/);
  await drawn('vertex:B').click();
  await button('Connect').click();
  await expect(page.getByText('Pick the vertex that reads from B.')).toBeVisible();
  await drawn('vertex:C').click();
  await expectText(page).toBe(connected);
  await page.getByLabel('Movement', { exact: true }).selectOption('one-to-one');
  await expect(wires).toHaveCount(10);
  await button('Remove').click();
  await expectText(page).toBe(withC);
  const oneToOne = connected.replace(/scatter-gather}\n$/, 'one-to-one}\n');
  for (const text of [oneToOne, connected, withC, twoVertices(4, 2)]) {
    await button('Undo').click();
    await expectText(page).toBe(text);
  }
});

test('the keyboard alone adds, connects, changes and removes, with reduced motion', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  const { drawn, details } = parts(page);
  await start(page, twoVertices(4, 2), '8 connections');
  await figure(page).press('a');
  await expect(drawn('vertex:C')).toHaveClass(/is-selected/);
  for (const key of ['c', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await expect(drawn('edge:1')).toHaveClass(/is-selected/);
  await page.keyboard.press('m');
  await expect(editor(page)).toContainText(/from: C, to: ., movement: custom/);
  for (const key of ['ControlOrMeta+z', '?']) await page.keyboard.press(key);
  await expect(details.locator('details[open]')).toContainText('Connections');
  await page.keyboard.press('Delete');
  await expectText(page).toBe(withC);
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
});

test('removing a vertex removes its edges, memberships and faults, in one undo step', async ({ page }) => {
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
  await expectText(page).toBe(
    text.replace(/^.*(\bA\b|groups|faults).*\n/gm, '').replace('from: G', 'from: B'),
  );
  await expect(page.locator('.summary')).toContainText('5 connections');
  await button('Undo').click();
  await expectText(page).toBe(text);
});

test('a stepper on an out-of-date plan changes the right vertex, or none', async ({ page }) => {
  const { button, planPanel, notices } = parts(page);
  await start(page, twoVertices(4, 2), '8 connections');
  await write(page, twoVertices(4, 2).replace(/.*name: A.*\n/, ''));
  await expect(planPanel).toContainText('Out of date');
  await button('Add a task to B').click();
  await expect(editor(page)).toContainText('{name: B, parallelism: 3}');
  await button('Add a task to A').click();
  await expect(notices).toContainText('or was removed');
  await expect(editor(page)).toContainText('{name: B, parallelism: 3}');
});

test('Remove takes out an edge that was refused, and no vertex', async ({ page }) => {
  const { button, drawn, problems } = parts(page);
  await start(page, connected, '12 connections');
  for (const [from, to] of ['CA', 'AB']) {
    await drawn(`vertex:${from}`).click();
    await button('Connect').click();
    await drawn(`vertex:${to}`).click();
    await expect(problems).toBeVisible();
    await expect(figure(page).locator('.is-selected')).toHaveCount(0);
    await button(`Remove ${from} → ${to}`).click();
    await expectText(page).toBe(connected);
    await expect(problems).toHaveCount(0);
  }
});

test('controls work on a text that has wrong values or is empty', async ({ page }) => {
  const { button, drawn, details, notices } = parts(page);
  await start(page, twoVertices(4, 2), '8 connections');
  await drawn('vertex:A').click();
  await details.getByText('Change this vertex').click();
  for (const [label, wrong, right] of [
    ['Output bytes', '100M', '100MB'],
    ['Parallelism', '2.5', '3'],
  ]) {
    const field = details.getByRole('textbox', { name: label, exact: true });
    await field.fill(wrong);
    await field.press('Enter');
    await expect(field).toHaveAccessibleDescription(new RegExp(wrong));
    await field.fill(right);
    await field.press('Enter');
    await expect(button('Run')).toBeEnabled();
  }
  await expectText(page).toContain('{name: A, parallelism: 3, outputBytes: 100MB}');

  await write(page, 'vertices: [');
  await button('Add vertex').click();
  await expect(notices).toContainText('The text was not changed');
  for (const reloads of [false, true]) {
    await write(page, '');
    if (reloads) await page.reload();
    await button('Add vertex').click();
    await expectText(page).toBe('vertices:\n  - {name: A, parallelism: 2}\n');
    await expect(drawn('vertex:A')).toHaveClass(/is-selected/);
  }
});

test('changed numbers show their value before the last edit or in a pinned plan', async ({ page }) => {
  const { button, details } = parts(page);
  const changes = figure(page).locator('.fig-change-text');
  await open(page);
  await button('Pin plan').click();
  await button('Add a task to B').click();
  await button('Add a task to A').click();
  await expect(changes).toHaveText(['6 → 12', '3 → 4 tasks', '2 → 3 tasks']);
  await button('Details').click();
  await expect(details).toContainText('5 → 7');
  await button('Add vertex').click();
  const table = page.getByRole('table', { name: 'Since the pinned plan' });
  await expect(table.getByRole('row', { name: 'A → B connections' })).toContainText('6 → 12');
  await expect(table.getByRole('row', { name: 'C vertex' })).toContainText('added');
  await expectAccessible(page);
  await button('Pin plan').click();
  await button('Add a task to B').click();
  await button('Add a task to B').click();
  await expect(changes).toHaveText(['12 → 20', '3 → 5 tasks']);
  await page.goto('./#/example/large');
  await expect(figure(page)).toContainText('10,000');
  await expect(changes).toHaveCount(0);
});

test('a number in the summary, the figure or a table opens its steps', async ({ page }) => {
  const { details, drawn, button } = parts(page);
  const opened = details.locator('details.fact[open]');
  await open(page, '#/example/hive-mappers');
  await button('Plan').click();
  await expect(figure(page).locator('.fig-wire')).toHaveCount(0);
  await page.locator('.summary').getByRole('button').click();
  await expect(opened).toContainText('The sum over every');
  await figure(page).locator('.fig-vertex-count').first().click();
  await expect(opened).toContainText(/^Tasks 69/);
  await page.goto('./#/');
  await expect(drawn('vertex:A')).toBeVisible();
  await button('Details').click();
  await page.getByText('The figure as a table').click();
  await page.getByRole('table', { name: 'Edges' }).getByRole('button', { name: '3' }).click();
  await expect(opened.first()).toContainText(/^Inputs of a task of B 3/);
});

test('a band draws the wires of the selected task', async ({ page }) => {
  const routes = figure(page).locator('.fig-route');
  await start(page, twoVertices(10000, 10000), '100,000,000');
  await parts(page).drawn('task:B.9999').click();
  await expect(routes).toHaveCount(3);
  await write(page, twoVertices(10000, 10000, 'one-to-one'));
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
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true, colorScheme: 'dark' });

  freshTest('a DAG is built and configured by touch, without the editor', async ({ page }) => {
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
    await button('Figure').tap();
    await figure(page).press('Escape');
    await button('Details').tap();
    await details.getByLabel('Rules').selectOption('documented');
    await expect(drawn('edge:1')).toContainText('reliable');
    await button('Figure').tap();
    await button('Fit').tap();
    await drawn('vertex:B').tap();
    await button('Details').tap();
    const name = 'tez.shuffle-vertex-manager.enable.auto-parallel';
    await details.getByLabel('Add a setting').selectOption(name);
    await details.getByLabel(name).selectOption('true');
    await expect(drawn('vertex:B')).toContainText('in the run');
    await details.getByLabel('Parallelism', { exact: true }).fill('40');
    await page.keyboard.press('Enter');
    await expect(drawn('vertex:B')).toContainText('2 → 40');
    await expectAccessible(page);
    await button('Figure').tap();
    await button('Undo edit').tap();
    await button('Text').tap();
    await expect(editor(page)).toContainText(`{name: B, parallelism: 2, settings: {${name}: true}}`);
    await expect(editor(page)).toContainText('durability: persisted-reliable, scheduling: sequential}');
    expect(await pageWidth(page)).toBe(360);
  });

  freshTest('examples need no sideways panning, and tasks are large enough to tap', async ({ page }) => {
    await open(page);
    const touch = parts(page).drawn('task:A.1').locator('.fig-touch');
    const { width, height } = await touch.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
    for (const name of ['auto-parallelism', 'slow-start', 'own-manager', 'joins']) {
      const before = await page.locator('.plan-name').textContent();
      await page.goto(`./#/example/${name}`);
      await expect(page.locator('.plan-name')).not.toHaveText(before);
      await expect(page.locator('.fig-viewport'), name).not.toHaveClass(/hides-(left|right)/);
    }
  });
});
