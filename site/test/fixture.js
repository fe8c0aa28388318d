// The `test` functions that the spec files use.
//
// Compiling the engine costs more than most tests do. So `test` opens a new tab, with empty storage, in
// a browser context that lasts as long as the Playwright worker. V8 shares a compiled module within a
// process, so each tab starts an engine of its own without compiling it again.

import { readdirSync } from 'node:fs';
import { test as base, expect } from '@playwright/test';

export { expect };

// These are not in playwright.config.js, because the benchmarks inherit that file.
const CHROME_FLAGS = [
  // The tabs of a context share a process.
  '--process-per-site',
  // A test ends before V8's optimising compilers can repay their cost.
  '--js-flags=--liftoff-only --no-maglev --no-turbofan',
];

/**
 * Runs a test in a browser context of its own. Use it for a first visit, another origin, anything that
 * depends on the engine's speed, and anything set on the context: `test.use`, `page.clock`, listeners.
 */
export const freshTest = base.extend({
  launchOptions: ({ launchOptions }, use) => use({ ...launchOptions, args: CHROME_FLAGS }),

  // A tab of the shared context that keeps the compiled engine in memory.
  cacheTab: [
    async ({ browser }, use, { project }) => {
      const { baseURL, viewport, serviceWorkers } = project.use;
      const tab = await (await browser.newContext({ baseURL, viewport, serviceWorkers })).newPage();
      // Any file of the site will do, as long as it runs no script.
      await tab.goto('licences.txt');
      const engineFile = readdirSync('dist/site').find((name) => name.endsWith('.wasm'));
      await tab.evaluate(async (url) => {
        globalThis.compiledEngine = await WebAssembly.compileStreaming(fetch(url));
      }, engineFile);
      await use(tab);
    },
    // Being automatic, it is set up before the first test's context options apply.
    { scope: 'worker', auto: true },
  ],

  // Console errors, uncaught exceptions and Content-Security-Policy violations. Any of them fails the
  // test, so a test that expects one must remove it from this list.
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
});

/** Runs a test in a new tab of the shared context. */
export const test = freshTest.extend({
  async context({ cacheTab }, use) {
    const context = cacheTab.context();
    await use(context);
    // Routes, init scripts, emulation, history and sessionStorage go with their tab. Without its service
    // worker, the site stores nothing else but localStorage.
    const testTabs = context.pages().filter((tab) => tab !== cacheTab);
    await Promise.all(testTabs.map((tab) => tab.close()));
    await cacheTab.evaluate(() => localStorage.clear());
    await context.clearPermissions();
  },
});
