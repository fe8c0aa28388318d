import { expect, freshTest, test } from './fixture.js';
import {
  editor,
  expectAccessible,
  expectText,
  open,
  openWithText,
  pageWidth,
  parts,
  twoVertices,
  write,
} from './page.js';

/** @import { Page } from '@playwright/test' */

const CHAIN = `apiVersion: numaflow.numaproj.io/v1alpha1
kind: Pipeline
metadata: {name: p}
spec:
  vertices:
    - {name: in, source: {generator: {}}} # reads
    - {name: work, partitions: 2, udf: {container: {image: w}}}
    - {name: out, sink: {log: {}}}
  edges:
    - {from: in, to: work} # all
    - {from: work, to: out}
`;

/** @type {(page: Page, edges: number) => Promise<void>} */
async function expectPlanned(page, edges) {
  await expect(page.locator('.summary')).toContainText(`You write ${edges} edges.`);
  await expect(parts(page).planPanel).toHaveAttribute('data-stale', 'false');
}

/** @param {Page} page */
async function start(page, text = CHAIN, edges = 2) {
  await openWithText(page, text);
  await expectPlanned(page, edges);
}

/** The layout's direction decides which arrow keys follow the edges. @param {Page} page */
const flowsDown = (page) =>
  page.locator('.fig-heading').evaluateAll(([a, b]) => a.getAttribute('y') === b.getAttribute('y'));

test('each kind of vertex is valid when added, and removing it restores the text', async ({ page }) => {
  const { button, drawn, problems } = parts(page);
  const text = `kind: Service\nspec: {type: ClusterIP}\n---\n${CHAIN}`;
  await start(page, text);
  for (const [kind, edge] of [
    ['source', '{from: source, to: work}'],
    ['map', '{from: work, to: map}\n    - {from: map, to: out}'],
    ['reduce', '{from: work, to: reduce}\n    - {from: reduce, to: out}'],
    ['sink', '{from: work, to: sink}'],
  ]) {
    await button('Add vertex').click();
    await button(`Add a ${kind}`).click();
    await expect(drawn(`vertex:${kind}`)).toHaveClass(/is-selected/);
    await expectPlanned(page, 3);
    await expect(problems).toHaveCount(0);
    await expectText(page).toContain(edge);
    await button('Remove').click();
    await expectText(page).toBe(text);
    await expectPlanned(page, 2);
  }
});

test('the mouse connects, picks onFull and removes, with one undo each', async ({ page }) => {
  const { button, drawn, problems } = parts(page);
  const name = (/** @type {string} */ vertex) => drawn(`vertex:${vertex}`).locator('.fig-name-text');
  const connected = `${CHAIN}    - {from: in, to: out}\n`;
  const lossy = connected.replace(/}\n$/, ', onFull: discardLatest}\n');
  await start(page);
  await name('in').click({ force: true });
  await button('Connect').click();
  await name('out').click({ force: true });
  await expectText(page).toBe(connected);
  await page.getByLabel('onFull', { exact: true }).selectOption('discardLatest');
  await expectText(page).toBe(lossy);
  await expect(drawn('edge:2')).toContainText('lost when full');
  await button('Remove').click();
  await expectText(page).toBe(CHAIN);
  await expectPlanned(page, 2);
  await name('out').click({ force: true });
  await button('Remove').click();
  await expectText(page).not.toContain('out');
  await expect(problems).toContainText('sink');
  for (const text of [CHAIN, lossy, connected, CHAIN]) {
    await page.keyboard.press('ControlOrMeta+z');
    await expectText(page).toBe(text);
  }
});

test('controls work on a pipeline that is refused, out of date or empty', async ({ page }) => {
  const { button, drawn, problems, planPanel } = parts(page);
  const name = (/** @type {string} */ vertex) => drawn(`vertex:${vertex}`).locator('.fig-name-text');
  await start(page);
  await name('work').click({ force: true });
  await button('Connect').click();
  await name('in').click({ force: true });
  await expect(problems).toBeVisible();
  await button('Remove work → in').click();
  await expectText(page).toBe(CHAIN);

  const withoutSource = CHAIN.replace(/.*# reads\n/, '');
  await write(page, withoutSource);
  await expect(planPanel).toHaveAttribute('data-stale', 'true');
  await button('Add a partition to work').click();
  await expectText(page).toBe(withoutSource.replace('partitions: 2', 'partitions: 3'));

  await write(page, '');
  await button('Add vertex').click();
  await button('Add a reduce').click();
  await expect(drawn('vertex:reduce')).toHaveClass(/is-selected/);
  await expectPlanned(page, 2);
  await expect(problems).toHaveCount(0);
});

test('the keyboard alone adds, connects, changes and removes', async ({ page }) => {
  const { button, drawn } = parts(page);
  await start(page);
  await button('Add vertex').press('Enter');
  await expect(button('Add a source')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(drawn('vertex:source')).toHaveClass(/is-selected/);
  await page.keyboard.press('m');
  await expect(drawn('vertex:map')).toHaveClass(/is-selected/);
  await page.keyboard.press('c');
  const down = await flowsDown(page);
  for (let i = 0; i < 4; i++) await page.keyboard.press(down ? 'ArrowDown' : 'ArrowRight');
  await page.keyboard.press('Enter');
  await expect(drawn('edge:4')).toHaveClass(/is-selected/);
  await page.keyboard.press('f');
  await expectText(page).toContain('{from: map, to: out, onFull: discardLatest}');
  await page.keyboard.press('Delete');
  await expectPlanned(page, 4);
});

test('an edit shows what it changed, and a pinned plan lists every change since', async ({ page }) => {
  const { button, drawn, planPanel } = parts(page);
  await start(page);
  await button('Add a partition to work').click();
  await expect(drawn('vertex:work')).toContainText('2 → 3');
  await expect(planPanel).toContainText('The last edit: 3 → 4 buffers.');
  await button('Pin plan').click();
  await button('Add a partition to work').click();
  await page.getByRole('application').press('k');
  await expect(page.getByRole('table', { name: 'Since the pinned plan' }).getByRole('row')).toHaveText([
    'In allbuffers4 → 6',
    'In allbuckets4 → 6',
    'workpartitions3 → 4',
    'sinkvertexadded',
    'work → sinkedgeadded',
  ]);

  // A DAG is never compared with a pipeline.
  await write(page, twoVertices(4, 2));
  await expect(planPanel).toContainText('8 connections');
  await expect(button('Pin plan')).toHaveAttribute('aria-pressed', 'false');
  await button('Pin plan').click();
  await button('Add vertex').click();
  await expect(page.getByRole('table', { name: 'Since the pinned plan' }).getByRole('row')).toHaveText([
    'In alltasks6 → 8',
    'Cvertexadded',
  ]);
});

test('the editor completes and explains keys, choices, names and annotations', async ({ page }) => {
  const options = page.getByRole('listbox').locator('.cm-completionLabel');
  await start(page);
  /** @type {(typed: string, labels: string[]) => Promise<void>} */
  const expectOffer = async (typed, labels) => {
    await page.keyboard.insertText(typed);
    await page.keyboard.press('Control+Space');
    await expect(options).toHaveText(labels);
  };
  await expectOffer('    - {from: ', ['in', 'out', 'work']);
  await expectOffer('in, to: out, ', ['conditions', 'onFull']);
  await expectOffer('onFull: ', ['discardLatest', 'retryUntilSuccess']);
  await write(page, `${CHAIN.replace('metadata: {name: p}\n', '')}metadata:\n  name: p\n  annotations:\n`);
  await expectOffer('    biplane/ru', ['biplane/rules']);
  await options.first().click();
  await expect(options).toHaveText(['documented', 'v1.8.3']);
  await options.first().click();
  await expect(editor(page)).toContainText('    biplane/rules: documented');
  await editor(page).getByText('partitions').hover();
  await expect(page.locator('.cm-tooltip .help')).toContainText('How many buffers the vertex reads.');
});

freshTest('a run reports its pass and its progress', async ({ page }) => {
  const { button, planPanel, timeline } = parts(page);
  await start(page, CHAIN.replace('generator: {}', 'generator: {rpu: 1000}'));
  const seen = await planPanel.evaluateHandle((element) => {
    const texts = new Set();
    const note = () => {
      texts.add(element.querySelector('.run-progress')?.textContent);
      const share = element.querySelector('progress')?.position;
      if (share > 0 && share < 0.5) texts.add('under way');
    };
    new MutationObserver(note).observe(element, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    return texts;
  });
  await button('Run').click();
  await expect(timeline).toContainText('finished');
  expect(await seen.evaluate((texts) => [...texts].filter((text) => text?.startsWith('Pass')))).toEqual([
    'Pass 1 of 2: running the pipeline',
    'Pass 2 of 2: sampling its 180 s',
  ]);
  expect(await seen.evaluate((texts) => texts.has('under way'))).toBe(true);
  await expect(page.getByRole('progressbar')).toHaveCount(0);
});

test('above 48 vertices, the full plan shows the page that has the selection', async ({ page }) => {
  const { button, drawn, planPanel } = parts(page);
  const sinks = Array.from({ length: 50 }, (_, i) => `s${i}`);
  const text = CHAIN.replace(
    '  edges:\n',
    `${sinks.map((name) => `    - {name: ${name}, sink: {log: {}}}\n`).join('')}  edges:\n`,
  ).concat(...sinks.map((name) => `    - {from: work, to: ${name}}\n`));
  await start(page, text, 52);
  await button('Full plan').click();
  await expect(planPanel).toContainText('This shows 48 of 53 vertices and 47 of 52 edges.');
  await expect(drawn('vertex:s45')).toHaveCount(0);
  // The editor draws only the lines near its view.
  await page.locator('.cm-scroller').evaluate((view) => view.scrollTo(0, 0.45 * view.scrollHeight));
  await page.locator('.cm-line', { hasText: 'name: s44,' }).getByText('sink').click();
  await expect(drawn('vertex:s44')).toHaveClass(/is-selected/);
  const figure = page.getByRole('application');
  const across = (await flowsDown(page)) ? 'ArrowRight' : 'ArrowDown';
  await figure.press(across);
  await expect(drawn('vertex:s45')).toHaveClass(/is-selected/);
  await expect(planPanel).toContainText('This shows 5 of 53 vertices');
  await expect(drawn('vertex:work')).toHaveCount(0);
});

for (const colorScheme of /** @type {const} */ (['light', 'dark'])) {
  for (const width of [1440, 360]) {
    test(`the editing tools are accessible and fit ${width} px (${colorScheme})`, async ({ page }) => {
      const { button, drawn } = parts(page);
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await page.setViewportSize({ width, height: 900 });
      await open(page, '#/example/silent-join');
      await expectPlanned(page, 3);
      if (width > 360) await button('Pin plan').click();
      await button('Add a partition to count').click();
      await expect(drawn('vertex:count')).toContainText('1 → 2');
      await drawn('edge:2').locator('.fig-backing').click({ force: true });
      await expect(page.getByLabel('onFull', { exact: true })).toBeVisible();
      await expectAccessible(page);
      await button('Add vertex').click();
      await expect(button('Add a reduce')).toBeInViewport({ ratio: 1 });
      expect(await pageWidth(page)).toBe(width);
    });
  }
}
