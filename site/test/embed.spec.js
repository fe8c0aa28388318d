import { readdirSync, readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { serveFiles } from './file-server.js';
import { expect, freshTest, test } from './fixture.js';
import { editor, expectAccessible, open, openWithText, pageWidth, parts, twoVertices } from './page.js';

/** @import { Page } from '@playwright/test' */

/** A second origin, which sets no headers. @type {Awaited<ReturnType<typeof serveFiles>>} */
let otherSite;

test.beforeAll(async () => {
  otherSite = await serveFiles();
});
test.afterAll(() => otherSite.close());

/** @param {object} shared */
const fragmentOf = (shared) => `#/share/1/${deflateSync(JSON.stringify(shared)).toString('base64url')}`;

/** Opens someone's notes on the second origin, and returns their frame. @type {(page: Page, html: string) => Promise<any>} */
async function openNotes(page, html) {
  otherSite.files.set(
    'notes.html',
    Buffer.from(`<meta charset="utf-8"><link rel="icon" href="data:,">${html}`),
  );
  await page.goto(`${otherSite.url}notes.html`);
  return page.frameLocator('iframe');
}

/** Blocks all storage in the embedded page, and fails the test on any attempt to reach it. @param {Page} page */
const forbidStorage = (page) =>
  page.addInitScript(() => {
    if (!location.pathname.endsWith('embed.html')) return;
    const stores = [
      [window, ['localStorage', 'sessionStorage', 'indexedDB', 'caches']],
      [document, ['cookie']],
      [navigator, ['serviceWorker', 'storage']],
    ];
    for (const [owner, names] of stores) {
      for (const name of names) {
        function refuse() {
          console.error(`The embedded page reached for ${name}.`);
          throw new DOMException('Blocked', 'SecurityError');
        }
        Object.defineProperty(owner, name, { get: refuse, set: refuse });
      }
    }
  });

test('Share’s snippet gives another site a live figure that touches no storage', async ({
  page,
  context,
}) => {
  const title = `"><img src=x> it's &amp; 日本`;
  await openWithText(page, `name: ${JSON.stringify(title)}\n${twoVertices(4, 2)}`);
  await expect(parts(page).wires).toHaveCount(8);
  await parts(page).button('Run').click();
  await parts(page).playhead.fill('1200');
  await parts(page).button('Share').click();
  const field = page.getByRole('textbox', { name: 'Embed' });
  await expect(field).toHaveValue(/iframe/);
  const preview = await page.getByRole('link', { name: 'Preview' }).getAttribute('href');

  await forbidStorage(page);
  const frame = await openNotes(page, await field.inputValue());
  const { wires, button, drawn, playhead } = parts(frame);
  await expect(page.locator('iframe')).toHaveAttribute('title', `Biplane: ${title}`);
  await expect(page.locator('iframe')).toHaveAttribute('src', `${preview}`);
  await expect(wires).toHaveCount(8);
  await expect(playhead).toHaveValue('1200');
  await expect(frame.getByRole('button', { name: /^(Run|Add vertex|Pin plan)$/ })).toHaveCount(0);

  await button('Add a task to B').click();
  await expect(wires).toHaveCount(12);
  await button('Play').click();
  await expect(playhead).not.toHaveValue('1200');
  await playhead.fill('700');
  await drawn('task:B.2').click();
  await expect(frame.locator('.fig-wire.is-highlighted')).toHaveCount(4);

  const opening = context.waitForEvent('page');
  await frame.getByRole('link', { name: 'Open in Biplane' }).click();
  const tab = await opening;
  await expect(editor(tab)).toContainText('{name: B, parallelism: 3}');
  await expect(parts(tab).drawn('task:B.2')).toHaveClass(/is-selected/);
  await expect(parts(tab).playhead).toHaveValue('700');
  await tab.close();

  await button('Reset').click();
  await expect(wires).toHaveCount(8);
  await expect(playhead).toHaveValue('1200');
});

test('the embedded page has no editor, and no code that could reach the storage', () => {
  const [script] = readdirSync('dist/site').filter((name) => /^embed-.*\.js$/.test(name));
  const forbidden = /cm-scroller|localStorage|sessionStorage|indexedDB|serviceWorker/g;
  expect(readFileSync(`dist/site/${script}`, 'utf8').match(forbidden)).toBeNull();
});

test('a pipeline, an error and a damaged link each fit a small frame', async ({ page }) => {
  const { button, drawn } = parts(page);
  const alert = page.getByRole('alert');
  const leave = page.getByRole('link', { name: /^Open (in )?Biplane/ });
  await forbidStorage(page);
  await page.setViewportSize({ width: 640, height: 400 });
  await open(page, `embed.html${fragmentOf({ text: twoVertices(3, 2) })}`);
  for (const key of ['vertex:A', 'task:A.2', 'task:B.1'])
    await expect(drawn(key)).toBeInViewport({ ratio: 1 });
  await expect(button('Play')).toHaveCount(0);
  await expectAccessible(page);

  await page.setViewportSize({ width: 320, height: 480 });
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  const text = readFileSync('examples/silent-join.yaml', 'utf8');
  const pipeline = fragmentOf({ text, selection: { kind: 'vertex', vertex: 'count' }, playhead: 5000 });
  await page.goto(`./embed.html${pipeline}`);
  await expect(button('Play')).toBeEnabled();
  await expect(drawn('vertex:count')).toBeInViewport({ ratio: 0.9 });
  await page.getByRole('application').press('+');
  await expect(drawn('vertex:count')).toContainText('1 → 2');
  await expect(button('Play')).toBeEnabled();
  await expect(leave).toBeInViewport({ ratio: 1 });
  expect(await pageWidth(page)).toBe(320);
  await expectAccessible(page);

  const files = [{ input: 'lines', name: 'book.txt' }];
  await page.goto(`./embed.html${fragmentOf({ text: twoVertices(2, 2, 'one-to-one'), files })}`);
  await expect(page.getByText('book.txt is not in the link')).toBeVisible();
  await expect(page.getByRole('button', { name: /file/ })).toHaveCount(0);
  await button('Add a task to A').click();
  await expect(alert).toContainText(/one-to-one/i);
  await button('Remove a task from A').click();
  await expect(alert).toBeEmpty();

  for (const [fragment, cause] of [
    [pipeline.slice(0, -9), 'damaged'],
    ['#/share/2/x', 'newer'],
    ['#', 'no figure'],
  ]) {
    await page.goto(`./embed.html${fragment}`);
    await expect(alert).toContainText(cause);
  }
  await expect(leave).toBeVisible();
});

test('the main page does not run in a frame, on a host that sets no headers', async ({ page }) => {
  /** @type {string[]} */
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const frame = await openNotes(page, '<iframe src="./#/example/joins"></iframe>');
  await expect(frame.getByRole('alert')).toContainText('does not run inside another page');
  await expect(frame.getByRole('link')).toHaveAttribute('href', `${otherSite.url}#/example/joins`);
  expect(requests.filter((url) => /\/(app|worker)-/.test(url))).toEqual([]);
});

freshTest.describe('with the service worker', () => {
  freshTest.use({ serviceWorkers: 'allow' });

  freshTest('embed.html keeps its own content and headers', async ({ page }) => {
    await open(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const address = new URL(`embed.html${fragmentOf({ text: twoVertices(4, 2) })}`, page.url());
    const frame = await openNotes(page, `<iframe width="640" height="400" src="${address}"></iframe>`);
    await expect(parts(frame).wires).toHaveCount(8);
    await expect(frame.getByRole('link', { name: 'Open in Biplane' })).toBeVisible();
    expect(await frame.locator('html').evaluate(() => navigator.serviceWorker.controller !== null)).toBe(
      true,
    );
  });
});
