import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join } from 'node:path';
import { defineConfig } from '@playwright/test';

const port = Number(process.env.TEST_PORT ?? 8791);

/** Returns the browser to test with. Without one, Playwright uses its own download or fails. */
function findChrome() {
  const names = [
    'chromium-headless-shell',
    'chromium',
    'chromium-browser',
    'google-chrome',
    'google-chrome-stable',
  ];
  const folders = (process.env.PATH ?? '').split(delimiter);
  return (
    process.env.CHROME_PATH ||
    names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
  );
}

export default defineConfig({
  testDir: 'site/test',
  testMatch: '*.spec.js',
  forbidOnly: Boolean(process.env.CI),
  // CI tries a failed test once more, and lists it as flaky if it then passes. Elsewhere it fails at once.
  retries: process.env.CI ? 1 : 0,
  reporter: 'list',
  // Tests are handed out one by one, so that no worker is left with a long file at the end.
  fullyParallel: true,
  workers: Math.min(4, availableParallelism()),
  timeout: 120_000,
  expect: { timeout: 15_000 },
  use: {
    baseURL: `http://127.0.0.1:${port}/`,
    viewport: { width: 1440, height: 900 },
    // A service worker would answer the requests that tests intercept.
    serviceWorkers: 'block',
    launchOptions: { executablePath: findChrome() },
  },
  webServer: { command: `dist/biplane serve --port ${port}`, port },
});
