import { expect, test } from './fixture.js';
import { expectAccessible, open, openWithText, pageWidth, parts, twoVertices, write } from './page.js';

/** @import { Page } from '@playwright/test' */

/** @param {Page} page */
function eventParts(page) {
  const view = page.getByRole('group', { name: 'Events', exact: true });
  const field = view.getByRole('textbox', { name: 'Go to event' });
  return {
    ...parts(page),
    view,
    field,
    caption: view.getByRole('status'),
    current: view.locator('[aria-current=step]'),
    topic: view.getByRole('combobox', { name: 'Events to list' }),
    handler: page.locator('.fig-event-class'),
    input: page.locator('.fig-event .is-input'),
    /** @param {string} text */
    async goTo(text) {
      await field.fill(text);
      await field.press('Enter');
    },
  };
}

/** @type {(page: Page, id: string) => Promise<void>} */
async function watchLesson(page, id) {
  await open(page, `#/course/${id}`);
  await parts(page).button('Watch the events').click();
}

test('a lesson’s ten DataMovementEvents are ten steps, each on its wire', async ({ page }) => {
  const { view, caption, current, topic, handler, input, button, drawn, playhead, timeline } =
    eventParts(page);
  await watchLesson(page, 'events');
  await expect(caption).toHaveText('The DataMovementEvent for output 0 of A.0 reaches input 0 of B.0.');
  await expect(current).toContainText(
    'routeCompositeDataMovementEventToDestination(sourceTaskIndex: 0, destinationTaskIndex: 0)Result: count: 1, target: 0, source: 0',
  );
  await expectAccessible(page);

  await button('Options').click();
  await topic.selectOption('DataMovementEvents');
  await expect(view).toContainText('of 10');
  const wires = new Set();
  for (let step = 0; step < 10; step++) {
    const [source, task] = [step % 5, Math.floor(step / 5)];
    await expect(caption).toContainText(`output ${task} of A.${source} reaches input ${source} of B.${task}`);
    await expect(input).toHaveText(`${source}`);
    await expect(current).toBeInViewport({ ratio: 0.9 });
    wires.add(await page.locator('.fig-wire.is-highlighted').getAttribute('d'));
    await button('Next event').press('ArrowRight');
  }
  expect(wires.size).toBe(10);
  await expect(handler).toHaveText('ScatterGatherEdgeManager of A → B');
  await expect(button('Next event')).toBeDisabled();

  await drawn('task:A.3').click();
  await view.getByRole('checkbox', { name: 'Only A.3' }).check();
  await expect(view).toContainText('of 2');
  await view.getByRole('checkbox', { name: 'Only A.3' }).uncheck();
  await expect(view).toContainText('of 10');
  await topic.selectOption('All events');
  await expect(caption).toContainText('output 1 of A.3 reaches input 3 of B.1');

  // The playhead follows the step, the step outlasts a look at the lanes, and it follows the playhead.
  await button('Next event').click();
  const text = await caption.innerText();
  await timeline.getByRole('button', { name: 'Lanes' }).click();
  await expect(playhead).toHaveValue('1500');
  await expect(handler).toBeHidden();
  await button('Events').click();
  await expect(caption).toHaveText(text);
  await timeline.getByRole('button', { name: 'Lanes' }).click();
  await playhead.fill('1000');
  await button('Events').click();
  await expect(caption).toContainText('A.0 starts in container 1');
});

test('a size report leads to reconfigureVertex, and the figure changes at that step', async ({ page }) => {
  const { view, caption, current, button, drawn } = eventParts(page);
  await page.emulateMedia({ colorScheme: 'dark' });
  await watchLesson(page, 'way-of-a-report');
  await expect(current).toContainText('onVertexManagerEventReceived(vmEvent: 100 MiB from Map.0)');
  await expect(drawn('task:Map.0')).toHaveAttribute('data-phase', 'working');
  await expect(drawn('task:Reduce.5')).toBeAttached();
  await button('Options').click();
  await view.getByRole('checkbox', { name: 'Every class' }).check();
  await expect(current).toContainText('via LogicalIOProcessorRuntimeTask, TezTaskRunner2');

  await button('Next decision').click();
  await expect(caption).toContainText('reconfigures the vertex from 6 to 2 tasks');
  await expect(current).toContainText('reconfigureVertex(parallelism: 2');
  await expect(drawn('task:Reduce.5')).not.toBeAttached();
  await expect(drawn('task:Map.0')).toHaveAttribute('data-phase', 'done');
  await expect(drawn('task:Map.1')).toHaveAttribute('data-phase', 'working');
  await expectAccessible(page);

  await view.getByRole('listitem').filter({ hasText: 'is told that Map.0 has completed' }).click();
  await expect(drawn('task:Reduce.5')).toBeAttached();
  await button('Play').click();
  await expect(drawn('task:Reduce.5')).not.toBeAttached();
  await button('Pause').click();
});

test('a read error leads to the rerun, and any of 100 million events can be reached', async ({ page }) => {
  const { view, caption, current, topic, input, field, button, drawn, goTo } = eventParts(page);
  await openWithText(page, `${twoVertices(3, 1)}faults: [{vertex: A, task: 2, loseOutput: true}]\n`);
  await button('Run').click();
  await button('Events').click();
  await button('Options').click();
  await topic.selectOption('Failures');
  await expect(current).toContainText('destinationFailedInputIndex: 2)Result: 2');
  await expect(drawn('task:A.2')).toHaveAttribute('data-phase', 'done');
  await button('Next event').click();
  await expect(drawn('task:A.2')).toHaveAttribute('data-phase', 'failed');
  await button('Next event').press('End');
  await expect(caption).toContainText('An InputFailedEvent tells B.0 to drop its input 2');

  await write(page, twoVertices(10_000, 10_000));
  await expect(page.locator('.fig-master')).toBeHidden();
  await button('Run').click();
  await expect(caption).toHaveText('No event of this run passes the filter.');
  await topic.selectOption('DataMovementEvents');
  await expect(view).toContainText('of 100,000,000');
  await goTo('12,345,679');
  await expect(caption).toContainText('output 1234 of A.5678 reaches input 5678 of B.1234');
  await expect(input).toHaveText('5678');
  expect(await view.getByRole('listitem').count()).toBeLessThan(100);

  // Clicking near the end of the window fetches the next one, and the clicked step holds still.
  const row = view.getByRole('listitem').filter({ hasText: 'A.5700 reaches' });
  await row.evaluate((element) => element.scrollIntoView({ block: 'end' }));
  const before = await row.boundingBox();
  await page.mouse.click(Number(before?.x) + 20, Number(before?.y) + Number(before?.height) - 20);
  await expect(view.getByRole('listitem').last()).toContainText('A.5724 reaches');
  expect(Math.abs(Number((await row.boundingBox())?.y) - Number(before?.y))).toBeLessThan(2);

  await goTo('last');
  await expect(caption).toHaveText('Type the number of an event, from 1 to 100,000,000.');
  await expect(field).toHaveValue('12,345,701');
});

test('a laptop has room for several steps, and the next run opens on its lanes', async ({ page }) => {
  const { view, current, topic, handler, button, timeline } = eventParts(page);
  await page.setViewportSize({ width: 1280, height: 720 });
  await watchLesson(page, 'events');
  await expect(current).toBeInViewport({ ratio: 0.99 });
  await expect(handler).toBeInViewport();
  const steps = await view.locator('.sequence').evaluate((diagram) => {
    const names = [...diagram.querySelectorAll('.sequence-name')];
    const header = /** @type {Element} */ (diagram.firstElementChild);
    return {
      height: diagram.clientHeight - header.clientHeight,
      overflowing: names.filter((name) => name.scrollWidth > name.clientWidth).length,
    };
  });
  expect(steps.height).toBeGreaterThan(200);
  expect(steps.overflowing).toBe(0);

  await button('Options').click();
  await topic.selectOption('Failures');
  await page.getByRole('link', { name: 'Playground' }).click();
  await button('Run').click();
  await expect(timeline.getByRole('button', { name: 'Lanes' })).toHaveAttribute('aria-pressed', 'true');
  await button('Events').click();
  await expect(current).toBeVisible();
});

test('a phone steps from under the figure, and has the diagram on another tab', async ({ page }) => {
  const { caption, current, input, button } = eventParts(page);
  await page.setViewportSize({ width: 360, height: 640 });
  await watchLesson(page, 'events');
  await expect(current).toBeInViewport({ ratio: 0.9 });
  expect(await pageWidth(page)).toBe(360);

  await button('Figure').click();
  await button('Next event').click();
  await expect(page.getByRole('group', { name: 'Event controls' })).toContainText('reaches input 1 of B.0');
  await expect(input).toBeInViewport();
  await expect(page.locator('.fig-event-handler')).toBeInViewport();
  await expectAccessible(page);

  await button('Timeline').click();
  await expect(caption).toContainText('reaches input 1 of B.0');
  await expect(current).toBeInViewport({ ratio: 0.9 });

  await page.evaluate(() => {
    location.hash = '#/course/count-events';
  });
  await expect(button('Check')).toBeVisible();
  await button('Figure').click();
  await expect(parts(page).drawn('vertex:A')).toBeVisible();
  await expect(page.locator('.fig-events, .events-compact')).toHaveCount(0);
});
