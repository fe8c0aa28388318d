// What every browser test starts from: a page that fails the test on any console error, uncaught
// exception or breach of the Content-Security-Policy.

import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';

/** @import { Page } from '@playwright/test' */

export { expect };

/** A test that provokes a console error takes it out of `errors` itself. */
export const test = base.extend(
  /** @type {import('@playwright/test').Fixtures<{errors: string[]}, {}, {page: Page}>} */ ({
    errors: [
      async ({ page }, use) => {
        /** @type {string[]} */
        const errors = [];
        page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
        page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
        await page.addInitScript(() =>
          addEventListener('securitypolicyviolation', (event) =>
            console.error(`${event.violatedDirective} blocked ${event.blockedURI}`),
          ),
        );
        await use(errors);
        expect(errors).toEqual([]);
      },
      { auto: true },
    ],
  }),
);

/**
 * Opens the page and waits for the engine's first answer.
 * @param {Page} page
 */
export async function open(page, fragment = '') {
  await page.goto(`./${fragment}`);
  await expect(page.locator('html')).toHaveAttribute('data-engine', 'ready');
}

/** @param {Page} page */
export const editor = (page) => page.getByRole('textbox', { name: 'DAG file' });

/**
 * Replaces the editor's text, as pasting over all of it would.
 * @param {Page} page
 * @param {string} text
 */
export async function write(page, text) {
  await editor(page).press('ControlOrMeta+a');
  if (text) await page.keyboard.insertText(text);
  else await page.keyboard.press('Delete');
}

/** @param {Page} page */
export async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
}
