import { expect, freshTest, test } from './fixture.js';
import { editor, expectAccessible, figure, open, PHONE, pageWidth, write } from './page.js';

/** @import { Page } from '@playwright/test' */

/**
 * @param {Record<string, number>} vertices Task counts by name.
 * @param {[from: string, to: string, movement?: string][]} edges
 */
const dag = (vertices, edges, more = {}) =>
  JSON.stringify({
    vertices: Object.entries(vertices).map(([name, parallelism]) => ({ name, parallelism })),
    edges: edges.map(([from, to, movement = 'scatter-gather']) => ({ from, to, movement })),
    ...more,
  });

/** @param {number} length */
function chain(length) {
  const names = Array.from({ length }, (_, i) => `V${i}`);
  return dag(
    Object.fromEntries(names.map((name) => [name, 2])),
    names.slice(1).map((to, i) => [names[i], to]),
  );
}

const awkward = dag(
  {
    注文データの読み込みと整形: 4,
    '<img src=x onerror=alert(1)>': 20,
    a_name_that_goes_on_and_on_and_on_for_ever_and_ever: 0,
    wide: 10_000,
    island: 1,
    sink: 3,
  },
  [
    ['both', 'sink'],
    ['注文データの読み込みと整形', 'wide', 'broadcast'],
    ['a_name_that_goes_on_and_on_and_on_for_ever_and_ever', 'wide'],
    ['wide', 'sink'],
  ],
  { groups: [{ name: 'both', members: ['注文データの読み込みと整形', '<img src=x onerror=alert(1)>'] }] },
);

/** @type {(page: Page, key: string) => import('@playwright/test').Locator} */
const part = (page, key) => figure(page).locator(`[data-target="${key}"]`).first();

/**
 * Opens the page, and waits until it draws this DAG in place of the default one.
 * @param {Page} page
 * @param {string} text
 */
async function draw(page, text) {
  await open(page);
  const before = await figure(page).getAttribute('aria-label');
  await write(page, text);
  await expect(figure(page)).not.toHaveAttribute('aria-label', before ?? '');
}

/**
 * Returns the labels that are too small, cut off or overlapping, as the browser laid them out.
 * @param {Page} page
 */
const illegibleLabels = (page) =>
  figure(page).evaluate((svg) => {
    const bottom = svg.getBoundingClientRect().bottom;
    const texts = [...svg.querySelectorAll('text')].map((text) => ({
      text,
      box: text.getBoundingClientRect(),
    }));
    /** @type {(a: DOMRect, b: DOMRect) => boolean} Line boxes are taller than their letters. */
    const overlap = (a, b) =>
      Math.min(a.right, b.right) > Math.max(a.left, b.left) &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    return texts.flatMap(({ text, box }, i) => {
      const { a, b } = text.getScreenCTM() ?? { a: 0, b: 0 };
      const small = Number.parseFloat(getComputedStyle(text).fontSize) * Math.hypot(a, b) < 12;
      const covered = texts.slice(0, i).some((other) => overlap(box, other.box));
      return small || covered || box.bottom > bottom ? [text.textContent] : [];
    });
  });

test('a stepper edits the text, and new wires animate while the vertex stays put', async ({ page }) => {
  await open(page);
  const wires = figure(page).locator('.fig-wire');
  await expect(wires).toHaveCount(6);
  const name = part(page, 'vertex:B').locator('.fig-name-text');
  const before = await name.boundingBox();
  await figure(page).evaluate((svg) => {
    for (const animation of svg.getAnimations({ subtree: true })) animation.finish();
    svg.addEventListener('animationstart', (event) =>
      /** @type {Element} */ (event.target).setAttribute('data-grew', ''),
    );
  });
  await page.getByRole('button', { name: 'Add a task to B' }).click();
  await expect(wires).toHaveCount(9);
  await expect(figure(page).locator('[data-grew]')).toHaveCount(3);
  await expect(editor(page)).not.toContainText('parallelism: 2');
  await page.getByRole('button', { name: 'Add a task to B' }).click();
  await expect(wires).toHaveCount(12);
  await part(page, 'task:B.3').click();
  await expect(page.getByText('output of the source')).toBeVisible();
  expect(await name.boundingBox()).toEqual(before);
});

test('with reduced motion, wires do not animate', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page);
  await expect(figure(page).locator('.fig-wire').first()).toHaveCSS('animation-name', 'none');
});

test('a selected task shows its ports and highlights the tasks connected to it', async ({ page }) => {
  await draw(
    page,
    dag({ A: 3, B: 2, C: 2 }, [
      ['A', 'B'],
      ['B', 'C', 'one-to-one'],
    ]),
  );
  await part(page, 'task:B.1').click();
  await expect(figure(page).locator('.fig-port.is-output')).toHaveText(['1', '1', '1', '0']);
  await expect(figure(page).locator('.fig-port.is-input')).toHaveText(['0', '1', '2', '0']);
  await expect(figure(page).locator('.fig-task.is-highlighted')).toHaveText([
    'A.0',
    'A.1',
    'A.2',
    'B.1',
    'C.1',
  ]);
  await expect(part(page, 'task:C.0')).toHaveCSS('opacity', '0.35');
});

test('larger edges become a matrix and then bands, with few SVG elements', async ({ page }) => {
  await draw(page, dag({ A: 20, B: 20 }, [['A', 'B']]));
  await expect(figure(page).locator('.fig-cells path')).toHaveCount(4);
  await figure(page)
    .locator('.fig-grid')
    .click({ position: { x: 2, y: 2 } });
  await expect(part(page, 'task:B.0')).toHaveClass(/is-selected/);

  await write(page, dag({ A: 2147483647, B: 2147483647 }, [['A', 'B']]));
  await expect(figure(page)).toContainText('4,611,686,014,132,420,609');
  await expect(part(page, 'task:B.2147483646')).toBeVisible();
  expect(await figure(page).locator('*').count()).toBeLessThan(150);
});

test('a problem marks its edge on the last good plan, which is dimmed', async ({ page }) => {
  await draw(page, dag({ A: 3, B: 3 }, [['A', 'B', 'one-to-one']]));
  await page.getByRole('button', { name: 'Add a task to B' }).click();
  await expect(figure(page).locator('.has-error .fig-problem')).toHaveCount(1);
  await expect(figure(page)).toHaveCSS('opacity', '0.55');
  await page.getByRole('button', { name: 'Remove a task from B' }).click();
  await expect(figure(page)).toHaveCSS('opacity', '1');
});

test('the keyboard walks edges and tasks from one tab stop, and each step is announced', async ({ page }) => {
  await open(page);
  await expect(figure(page).locator('[tabindex]')).toHaveCount(0);
  for (const [key, announcement] of [
    ['ArrowRight', 'Vertex A, 3 tasks.'],
    ['ArrowRight', 'Edge from A to B, scatter-gather: 3 × 2 = 6 connections.'],
    ['ArrowRight', 'Vertex B, 2 tasks.'],
    ['+', 'Vertex B, 3 tasks.'],
    ['Enter', 'Task B.0, one of 3.'],
    ['ArrowDown', 'Task B.1, one of 3.'],
    ['ArrowLeft', 'Task A.0, one of 3.'],
    ['End', 'Task A.2, one of 3.'],
    ['Escape', 'Vertex A, 3 tasks.'],
  ]) {
    await figure(page).press(key);
    await expect(page.locator('.fig [aria-live]')).toHaveText(announcement);
  }
});

test('the table gives the same counts, and selects in the drawing', async ({ page }) => {
  await open(page);
  await page.getByText('The figure as a table').click();
  const edges = page.getByRole('table', { name: 'Edges' });
  await expect(edges.getByRole('cell')).toHaveText(['scatter-gather', '2', '3', '6']);
  await expectAccessible(page);
  await edges.getByRole('button', { name: 'A → B' }).click();
  await expect(part(page, 'edge:0')).toHaveClass(/is-selected/);
});

test('awkward names are escaped, and labels are legible on a desktop and a phone', async ({ page }) => {
  await draw(page, awkward);
  await expect(figure(page).locator('img')).toHaveCount(0);
  await expect(figure(page)).toContainText('<img src=x onerror=alert(1)>');
  expect(await illegibleLabels(page)).toEqual([]);
  await page.setViewportSize(PHONE);
  await expect(figure(page).locator('.fig-group')).toHaveCount(0);
  expect(await illegibleLabels(page)).toEqual([]);
  expect(await pageWidth(page)).toBe(360);
});

test('a wide figure pans by dragging, fits on request, and ignores the mouse wheel', async ({ page }) => {
  await draw(page, chain(14));
  const left = async () => (await part(page, 'vertex:V0').boundingBox())?.x ?? Number.NaN;
  const start = await left();
  await part(page, 'task:V1.0').hover();
  const wheel = page.evaluate(
    () =>
      new Promise((resolve) =>
        addEventListener('wheel', (e) => setTimeout(() => resolve(e.defaultPrevented)), true),
      ),
  );
  // This round trip ensures that the listener is installed.
  await page.evaluate(() => undefined);
  await page.mouse.wheel(0, 40);
  expect(await wheel).toBe(false);

  await page.mouse.down();
  await page.mouse.move(start, 300, { steps: 3 });
  await page.mouse.up();
  await expect.poll(left).toBeLessThan(start - 100);
  await expect(figure(page).locator('.is-selected')).toHaveCount(0);

  await page.getByRole('button', { name: 'Fit' }).click();
  await expect(part(page, 'vertex:V0')).toBeInViewport({ ratio: 1 });
  await expect(part(page, 'vertex:V13')).toBeInViewport({ ratio: 1 });
});

test('hundreds of wires share a few elements, and a task still highlights its own', async ({ page }) => {
  const names = Array.from('ABCDEFGHI');
  const edges = names.slice(1).map((to, i) => [names[i], to]);
  await draw(page, dag(Object.fromEntries(names.map((name) => [name, 6])), edges));
  const lines = (selector) =>
    figure(page)
      .locator(selector)
      .evaluateAll((paths) => paths.map((path) => path.getAttribute('d').match(/M/g).length));
  await expect.poll(() => lines('.fig-wire')).toEqual(edges.map(() => 36));
  await part(page, 'task:B.1').click();
  await expect.poll(() => lines('.fig-wire.is-highlighted')).toEqual([6, 6]);
  expect(await lines('.fig-wire.is-faded')).toEqual([30, 30]);
});

test('an edit restyles only the parts that it changes', async ({ page, browser }) => {
  await draw(page, chain(30));
  await part(page, 'vertex:V0').click();
  await expect(part(page, 'vertex:V0')).toHaveClass(/is-selected/);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  await browser.startTracing(page, { categories: ['devtools.timeline'] });
  await page.keyboard.press('+');
  await expect(part(page, 'task:V0.2')).toBeVisible();
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const restyled = traceEvents.flatMap(({ name, args }) =>
    name === 'UpdateLayoutTree' ? (args.elementCount ?? []) : [],
  );
  expect(restyled).not.toEqual([]);
  expect(Math.max(...restyled)).toBeLessThan((await figure(page).locator('*').count()) / 3);
});

test('a DAG of 2,000 vertices is drawn a page at a time', async ({ page }) => {
  await draw(page, chain(2000));
  await expect(figure(page).locator('.fig-vertex')).toHaveCount(48);
  await page.getByRole('button', { name: 'Previous page' }).click();
  await expect(page.getByText('Page 42 of 42')).toBeVisible();
  await expect(figure(page).locator('.fig-wire')).toHaveCount(31 * 4);
  await figure(page).press('Escape');
  await expect(part(page, 'vertex:V1999')).toBeAttached();
});

test.describe('on a phone', () => {
  test.use({ viewport: PHONE, hasTouch: true, isMobile: true });

  freshTest('the DAG flows down, the two plans are side by side, and taps work', async ({ page }) => {
    await open(page);
    const [a, b, task] = await Promise.all(
      ['vertex:A', 'vertex:B', 'task:A.0'].map((key) => part(page, key).boundingBox()),
    );
    if (!a || !b || !task) throw new Error('The default plan is not drawn.');
    expect(b.y).toBeGreaterThan(a.y + a.height);
    expect(task.x).toBeGreaterThan(a.x + a.width);

    const plus = page.getByRole('button', { name: 'Add a task to B' });
    expect(await plus.locator('.fig-touch').boundingBox()).toMatchObject({ width: 44, height: 44 });
    await plus.tap();
    await expect(figure(page).locator('.fig-wire')).toHaveCount(9);

    await page.goto('./#/example/auto-parallelism');
    await part(page, 'task:Map.9').tap();
    const next = page.getByRole('button', { name: 'Next task' });
    expect(await next.boundingBox()).toMatchObject({ width: 44, height: 44 });
    await next.tap();
    await expect(part(page, 'task:Map.0')).toHaveClass(/is-selected/);
  });

  freshTest('a sideways swipe pans a wide figure, and a swipe up scrolls the page', async ({ page }) => {
    // The editor is in view only on a wide screen.
    await page.setViewportSize({ width: 1440, height: 900 });
    await draw(
      page,
      dag({ A: 2147483647, B: 4, C: 4, D: 4, E: 4 }, [
        ['A', 'B'],
        ['B', 'C'],
        ['C', 'D'],
        ['D', 'E'],
      ]),
    );
    await page.setViewportSize(PHONE);
    await expect(page.getByRole('button', { name: 'Fit' })).toBeVisible();
    const touch = await page.context().newCDPSession(page);
    const position = async () => (await part(page, 'vertex:A').boundingBox()) ?? { x: 0, y: 0 };
    /** @type {(dx: number, dy: number) => Promise<void>} */
    const swipe = async (dx, dy) => {
      const { y } = await position();
      for (let i = 0; i <= 5; i++) {
        const touchPoints = [{ x: 200 + (i * dx) / 5, y: y + 130 + (i * dy) / 5 }];
        await touch.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints });
      }
      await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    await part(page, 'vertex:A').scrollIntoViewIfNeeded();
    const start = await position();
    await swipe(-100, 0);
    await expect.poll(async () => (await position()).x).toBeLessThan(start.x - 50);
    await swipe(0, -100);
    await expect.poll(async () => (await position()).y).toBeLessThan(start.y - 50);
  });
});
