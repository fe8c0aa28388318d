import { expect, test } from './fixture.js';
import { expectAccessible, open, openWithText, parts, shareLink, twoVertices } from './page.js';

/** @import { Page } from '@playwright/test' */

/** Opens a link in a fresh page, as its receiver would. @type {(page: Page, link: string) => Promise<void>} */
async function receive(page, link) {
  await page.goto('about:blank');
  await page.goto(link);
}

/** @param {string} link */
const embedded = (link) => link.replace('#', 'embed.html#');

test('a link and an embedded figure open on the sender’s Plan or Splits', async ({ page }) => {
  const { button, playhead } = parts(page);
  const splits = page.getByRole('region', { name: /^Splits of/ });
  await open(page, '#/example/hive-mappers');
  await button('Plan').click();
  await receive(page, await shareLink(page));
  await expect(button('Plan')).toHaveAttribute('aria-pressed', 'true');

  // A run switches to Plan, so the link's choice has to come after its run.
  await button('Run').click();
  await expect(playhead).toBeVisible();
  await button('Splits').click();
  const link = await shareLink(page);
  await page.setViewportSize({ width: 320, height: 480 });
  await receive(page, embedded(link));
  await expect(button('Play')).toBeEnabled();
  await expect(splits).toBeVisible();
  await expect(button('Next step')).toBeVisible();
  const ends = await splits
    .locator('.splits-transport > button')
    .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().right));
  expect(Math.max(...ends)).toBeLessThanOrEqual((await button('Drawing').boundingBox())?.x ?? 0);

  await button('Why').click();
  await splits.locator('a[href^="#/manual"]').first().click();
  const opening = page.context().waitForEvent('page');
  await page.getByRole('link', { name: 'Open the manual in a new tab' }).click();
  await expect(await opening).toHaveURL(/\/#\/manual\//);
});

test('a link and an embedded figure open on the watched event', async ({ page }) => {
  const { button, timeline } = parts(page);
  const caption = page.locator('.events-caption:visible');
  const number = page.getByRole('textbox', { name: 'Go to event' });
  await page.setViewportSize({ width: 1440, height: 900 });
  await openWithText(page, twoVertices(4, 2));
  await button('Run').click();
  await button('Events').click();
  await button('Options').click();
  await timeline.getByLabel('Events to list').selectOption('data');
  await button('Options, with a filter on').click();
  await expect(timeline).toContainText('of 8');
  await number.fill('3');
  await number.press('Enter');
  await expect(timeline.getByRole('slider', { name: 'Event' })).toHaveValue('2');
  const third = await caption.innerText();
  const link = await shareLink(page);
  await expect(page.getByRole('textbox', { name: 'Embed' })).toHaveValue(/height="640"/);

  await receive(page, link);
  await expect(number).toHaveValue('3');
  await expect(caption).toHaveText(third);

  await receive(page, embedded(link));
  await expect(caption).toHaveText(third);
  await button('Next event').click();
  await expect(caption).not.toHaveText(third);
  await expectAccessible(page);
});
