import { boxOf, centreOf, dag, illegibleLabels } from './figure-page.js';
import { expect, freshTest, test } from './fixture.js';
import { editor, expectAccessible, figure, open, PHONE, pageWidth, parts, write } from './page.js';

/** @import { Page } from '@playwright/test' */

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
  // The pointer stays where it is.
  await page.mouse.down();
  await page.mouse.up();
  await expect(wires).toHaveCount(12);
  expect(await name.boundingBox()).toEqual(before);
  await part(page, 'task:B.3').click();
  await expect(page.getByText('output of the source')).toBeVisible();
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

test("a ribbon keeps clear of a matrix's numbers, on a desktop and a phone", async ({ page }) => {
  await draw(page, dag({ A: 20, B: 40 }, [['A', 'B']]));
  const touching = () =>
    figure(page).evaluate((svg) => {
      const ribbon = svg.querySelector('.fig-ribbon');
      const toRibbon = ribbon.getScreenCTM().inverse();
      return [...svg.querySelectorAll('.fig-axis')].map((text) => {
        const { left, right, top, bottom } = text.getBoundingClientRect();
        const corners = [left, right].flatMap((x) => [top + 3, bottom - 3].map((y) => new DOMPoint(x, y)));
        return corners.some((corner) => ribbon.isPointInFill(corner.matrixTransform(toRibbon)));
      });
    });
  expect(await touching()).toEqual([false, false, false, false]);
  await page.setViewportSize(PHONE);
  await expect(figure(page).locator('.fig-index').first()).toHaveText('0');
  expect(await touching()).toEqual([false, false, false, false]);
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
    await expect(page.locator('.fig-spoken')).toHaveText(announcement);
  }
});

test('the table gives the same counts, and selects in the drawing', async ({ page }) => {
  await open(page);
  await page.getByRole('button', { name: 'Details' }).click();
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

test('a figure that is too large pans, fits on request, and follows the typing', async ({ page }) => {
  const vertices = Array.from({ length: 14 }, (_, i) => `  - name: V${i}\n    parallelism: 2`);
  const edges = vertices.slice(1).map((_, i) => `  - {from: V${i}, to: V${i + 1}, movement: broadcast}`);
  await draw(page, ['edges:', ...edges, 'vertices:', ...vertices].join('\n'));
  await page.getByRole('button', { name: 'Full plan' }).click();
  const [first, last] = [part(page, 'vertex:V0'), part(page, 'vertex:V13')];
  await expect(first).toBeInViewport({ ratio: 0.99 });
  await expect(last).not.toBeInViewport();
  await editor(page).press('Shift+ArrowLeft');
  await page.keyboard.press('3');
  await expect(last).toBeInViewport({ ratio: 0.99 });

  await page.getByRole('button', { name: 'Fit' }).click();
  await expect(first).toBeInViewport({ ratio: 0.99 });
  await expect(last).toBeInViewport({ ratio: 0.99 });

  await page.getByRole('button', { name: 'Full size' }).click();
  const position = async () => {
    const { x, y } = await boxOf(first);
    return x + y;
  };
  const start = await position();
  const { x, y } = await centreOf(figure(page));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 150, y - 150, { steps: 3 });
  await page.mouse.up();
  await expect.poll(position).toBeLessThan(start - 100);
  await expect(figure(page).locator('.is-selected')).toHaveCount(0);
  const dragged = await position();
  await page.mouse.wheel(-120, -120);
  await expect.poll(position).toBeGreaterThan(dragged + 100);
});

test('the figure fills its pane, and nothing moves from under the pointer when Details opens', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await open(page);
  const { planPanel, details, button } = parts(page);
  const drawing = figure(page).locator(':scope > g');
  const offCentre = async () => Math.abs((await centreOf(drawing)).x - (await centreOf(planPanel)).x);
  expect((await boxOf(drawing)).width).toBeGreaterThan(600);
  expect(await offCentre()).toBeLessThan(16);
  expect(await planPanel.evaluate((panel) => panel.scrollHeight - panel.clientHeight)).toBe(0);

  const name = part(page, 'vertex:A').locator('.fig-name-text');
  const [before, tool] = [await centreOf(name), await boxOf(button('Add vertex'))];
  await page.mouse.click(before.x, before.y);
  await expect(details).toContainText('The file gives A');
  await expect(part(page, 'vertex:B')).toBeInViewport({ ratio: 0.9 });
  const after = await centreOf(name);
  expect(Math.hypot(after.x - before.x, after.y - before.y)).toBeLessThan(2);

  await page.keyboard.press('+');
  await expect(part(page, 'task:A.3')).toBeVisible();
  expect(await boxOf(button('Add vertex'))).toEqual(tool);
  await page.mouse.click(tool.x + 10, tool.y + 10);
  await expect(figure(page).locator('.fig-vertex')).toHaveCount(3);
  await expect.poll(offCentre).toBeLessThan(16);
});

test("another document's figure takes no clicks while the open one is being planned", async ({ page }) => {
  await open(page);
  const plus = await centreOf(page.getByRole('button', { name: 'Add a task to B' }).locator('.fig-key'));
  await page.evaluate(() => {
    const send = Worker.prototype.postMessage;
    const held = [];
    Worker.prototype.postMessage = function (message) {
      held.push(() => send.call(this, message));
    };
    addEventListener('release', () => {
      Worker.prototype.postMessage = send;
      for (const post of held) post();
    });
    location.hash = '#/example/movements';
  });
  await expect(page.locator('.plan-panel')).toHaveAttribute('inert');
  await page.mouse.click(plus.x - 50, plus.y - 40);
  await page.evaluate(() => dispatchEvent(new Event('release')));
  await expect(page.locator('.plan-panel')).not.toHaveAttribute('inert');
  await expect(page.locator('.fig .is-selected')).toHaveCount(0);
});

test('hundreds of wires share a few elements, and a task still highlights its own', async ({ page }) => {
  const names = Array.from('ABCDEFGHI');
  const edges = names.slice(1).map((to, i) => [names[i], to]);
  await draw(page, dag(Object.fromEntries(names.map((name) => [name, 6])), edges));
  await page.getByRole('button', { name: 'Full plan' }).click();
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
  await page.getByRole('button', { name: 'Full plan' }).click();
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
  await expect(figure(page).locator('.fig-vertex')).toHaveCount(250);
  await page.getByRole('button', { name: 'Full plan' }).click();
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
    expect((await boxOf(plus.locator('.fig-touch'))).width).toBeGreaterThanOrEqual(44);
    await plus.tap();
    await expect(figure(page).locator('.fig-wire')).toHaveCount(9);

    await page.goto('./#/example/auto-parallelism');
    await part(page, 'task:Map.9').tap();
    const next = page.getByRole('button', { name: 'Next task' });
    expect(await next.boundingBox()).toMatchObject({ width: 44, height: 44 });
    const drawing = await boxOf(figure(page));
    expect((await boxOf(next)).y).toBeGreaterThanOrEqual(drawing.y + drawing.height);
    await next.tap();
    await expect(part(page, 'task:Map.0')).toHaveClass(/is-selected/);
  });

  freshTest('a swipe pans a figure that is too large, in either direction', async ({ page }) => {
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
    const start = await position();
    await swipe(-100, 0);
    await expect.poll(async () => (await position()).x).toBeLessThan(start.x - 50);
    await swipe(0, -100);
    await expect.poll(async () => (await position()).y).toBeLessThan(start.y - 50);
  });
});
