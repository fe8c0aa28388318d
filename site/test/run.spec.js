import { expect, freshTest, test } from './fixture.js';
import { editor, expectAccessible, open, openWithText, PHONE, parts, twoVertices, write } from './page.js';

/** @import { Page } from '@playwright/test' */

/**
 * @param {Page} page
 * @param {string} [text]
 */
async function run(page, text) {
  const { timeline, button } = parts(page);
  if (text) await write(page, text);
  await button('Run').click();
  await expect(timeline).toContainText('SUCCEEDED');
}

test('the playhead steps both ways, plays only on request, and updates the figure', async ({ page }) => {
  const { timeline, drawn, button } = parts(page);
  const clock = timeline.locator('.clock code');
  await open(page);
  await run(page, twoVertices(3, 2));
  await expect(button('Play')).toBeVisible();
  await expect(clock).toHaveText('0 s');
  await expect(drawn('task:A.0')).toHaveAttribute('data-phase', 'waiting');
  await expect(drawn('task:B.0')).toHaveAttribute('data-phase', 'unscheduled');
  await button('Step forward').click();
  await expect(clock).toHaveText('1 s');
  await expect(drawn('task:A.0')).toHaveAttribute('data-phase', 'working');
  await timeline.getByRole('slider').press('ArrowRight');
  await expect(drawn('task:A.0')).toHaveAttribute('data-phase', 'done');
  await button('Step back').click();
  await expect(clock).toHaveText('1 s');
  await timeline.getByLabel('Speed').selectOption('4');
  await button('Play').click();
  await expect(drawn('task:B.1')).toHaveAttribute('data-phase', 'done');
  await expect(button('Play')).toBeVisible();
});

test('stepping over a reconfiguration redraws the physical plan, both ways', async ({ page }) => {
  const { planPanel, timeline, details, drawn, button } = parts(page);
  await open(page, '#/example/auto-parallelism');
  await run(page);
  await expect(timeline.locator('.flag-caption')).toHaveText('Reduce: 100 → 17 tasks');
  await expect(page.getByRole('application')).toBeInViewport({ ratio: 0.99 });
  await planPanel.locator('.caption').evaluate((caption) => caption.scrollIntoView());
  await expect(button('Run')).toBeInViewport({ ratio: 1 });
  await expect(drawn('task:Reduce.99')).toBeVisible();
  await button('Next decision').click();
  await expect(planPanel).toContainText('Tez makes 1,000 connections');
  await drawn('task:Reduce.16').click();
  await expect(details).toContainText('Reduce.16 reads outputs 96–99 of Map.0–Map.9');
  await timeline.getByText('Why this number?').click();
  await expect(timeline.locator('.steps')).toContainText('17');
  await button('Step back').click();
  await expect(drawn('task:Reduce.99')).toBeVisible();
  await expect(details).toContainText('Reduce is reconfigured before any of its tasks runs.');
});

test('the timeline shows any task, lanes by container, and a table', async ({ page }) => {
  const { timeline, details, button } = parts(page);
  await open(page);
  await run(page, `${twoVertices(2000, 2)}cluster: {slots: 20, nodes: 2}\n`);
  await button('Tasks of A').click();
  await timeline.getByLabel('2,000 tasks, from').fill('1500');
  await page.keyboard.press('Enter');
  await button('A.1507').click();
  await expect(details).toContainText(/A\.1507, attempt 0 on n\d: scheduled at 0 s, waits for a container/);
  await timeline.getByLabel('Lanes').selectOption('container');
  await button('Later containers').click();
  await expect(timeline.getByRole('listbox', { name: 'Attempts of container 9' })).toBeVisible();
  await timeline.getByLabel('Lanes').selectOption('table');
  await expect(timeline.getByRole('row', { name: /^B\.1 .*SUCCEEDED/ })).toBeVisible();
});

test('bars take the keyboard, explain their waits, and share the figure’s highlight', async ({ page }) => {
  const { timeline, drawn } = parts(page);
  await open(page);
  await run(page, `${twoVertices(3, 2)}cluster: {slots: 6, nodes: 3}\nfaults: [{node: n1, slow: 9}]\n`);
  await timeline.getByRole('listbox', { name: 'Attempts of B' }).press('End');
  await expect(drawn('task:B.1')).toHaveClass(/is-selected/);
  await expect(timeline.locator('.story')).toContainText(/^B\.1.*waits for A\.0/);
  await drawn('task:A.2').hover();
  await expect(timeline.getByRole('option', { name: /^A\.2/ })).toHaveAttribute('data-highlighted', 'true');
});

test('a fault can be added to a selected task or node, and one undo removes it', async ({ page }) => {
  const { timeline, drawn, button } = parts(page);
  const decisions = timeline.getByRole('list', { name: 'Decisions' });
  await open(page);
  await run(page, `cluster: {slots: 6, nodes: 3}\n${twoVertices(3, 2)}`);
  await drawn('task:A.1').click();
  await button('Fail this task').press('Enter');
  await expect(editor(page)).toContainText('- {vertex: A, task: 1, fail: 1}');
  await expect(editor(page)).toContainText('# writes');
  await expect(button('Fail it again')).toBeEnabled();
  await expect(page.locator('#details:focus-within')).toBeVisible();
  await button('Next decision').click();
  await expect(drawn('task:A.1')).toHaveAttribute('data-phase', /^failed/);
  await button('Fail it again').click();
  await expect(editor(page)).toContainText('fail: 2}');
  await expect(editor(page)).not.toContainText('fail: 1');
  await button('Undo').click();
  await run(page);
  await button('Lose its output').click();
  await expect(timeline.getByRole('option', { name: /^A\.1/ })).toHaveCount(3);
  await button('Undo').click();
  await expect(editor(page)).not.toContainText('loseOutput');
  await expect(editor(page)).toContainText('fail: 1');

  await run(page);
  await drawn('task:A.1').click();
  await timeline.getByLabel('Lanes').selectOption('container');
  await button('Step forward').click();
  await button('#1 on n1').click();
  await button('Lose n1 at 1 s').click();
  await expect(decisions).toContainText('n1');
  await expect(timeline.locator('.legend')).toContainText(/fails.*is killed/);
  await button('#3 on n3').click();
  await button('Slow n3 3×').click();
  await expect(editor(page)).toContainText('- {node: n3, slow: 3}');

  await write(page, `${twoVertices(3, 2)}faults: [{vertex: A, task: 1, fail: 4}]`);
  await button('Run').click();
  await timeline.getByLabel('Lanes').selectOption('vertex');
  await expect(timeline.locator('.lane-state')).toHaveText(['FAILED', 'KILLED']);
});

test('counters show skew, amplification and the critical path', async ({ page }) => {
  const { details, drawn } = parts(page);
  await open(page);
  await run(page);
  await expect(details).toContainText('No edge carried a byte.');
  await run(page, twoVertices(3, 4, 'broadcast').replace('3}', '3, outputBytes: 1000}'));
  await expect(details.getByRole('list', { name: 'By edge' })).toHaveText(
    /^A → B\s*12,000 bytes read\s*Skew 1×, amplification 4×$/,
  );
  await expect(details.getByRole('group', { name: /^Critical path/ })).toContainText(/A\.\d.*B\.\d/);
  await drawn('vertex:B').click();
  await expect(details.getByRole('row', { name: /^B\.3 3,000/ })).toBeVisible();
});

freshTest('a long run reports its progress, and can be stopped', async ({ page }) => {
  const { planPanel, timeline, button } = parts(page);
  await openWithText(page, twoVertices(50_000, 50_000));
  await expect(planPanel).toContainText('2,500,000,000');
  // The run may be over before a test could look, so the page itself presses Stop.
  const progress = planPanel.evaluate(
    (region) =>
      new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          if (!region.querySelector('progress[value]')) return;
          observer.disconnect();
          resolve(region.querySelector('.run-progress')?.textContent);
          /** @type {HTMLElement} */ (region.querySelector('.run')).click();
        }).observe(region, { subtree: true, childList: true });
      }),
  );
  await button('Run').click();
  expect(await progress).toMatch(/^[\d,]+ of 100,000 tasks done$/);
  await expect(button('Run')).toBeVisible();
  await expect(timeline).toHaveCount(0);
});

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  test(`each ${colorScheme} view of a run is accessible`, async ({ page }) => {
    const { timeline, drawn, button } = parts(page);
    await page.emulateMedia({ colorScheme });
    await open(page, '#/example/lost-output');
    await run(page);
    await button('Tasks of Reduce').click();
    await expectAccessible(page);
    await drawn('task:Map.1').click();
    await button('Follow record 0').first().click();
    await timeline.getByLabel('Lanes').selectOption(colorScheme === 'light' ? 'container' : 'table');
    await expectAccessible(page);
  });
}

test('a phone keeps the tasks and the playhead in view together', async ({ page }) => {
  const { timeline, drawn, button } = parts(page);
  await page.setViewportSize(PHONE);
  await open(page, '#/example/lost-output');
  await run(page);
  await button('Next decision').click();
  await expect(drawn('task:Map.1')).toHaveAttribute('data-phase', 'failed working');
  for (const part of [
    drawn('task:Map.1'),
    drawn('task:Reduce.1'),
    timeline.getByRole('slider'),
    button('Run'),
  ]) {
    await expect(part).toBeInViewport();
  }
});
